// The zip library, set to use the browser's own compression and to start no workers.

import { configure } from "../vendor/zip.js";

configure({ useWebWorkers: false, useCompressionStream: true });

export {
  BlobReader,
  BlobWriter,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "../vendor/zip.js";
