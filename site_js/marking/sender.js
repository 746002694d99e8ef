// Who a learning platform says sent a file. Unlike the name inside a hand-in, a student cannot choose it.

/** @typedef {{key: string, label: string, late: boolean}} Sender */

/** How each platform names a submission's file or folder. */
const NAMINGS = [
  // Moodle: "Student A_123_assignsubmission_file/lab.html", or the same with "_" for "/".
  /^(?<name>.+?)_(?<id>\d+)_assignsubmission_(?:file|onlinetext)/,
  // Brightspace: "123-456 - Student A - Jan 4, 2027 926 PM/lab.html", or the same with " - " for "/".
  /^(?<id>\d+)-\d+ - (?<name>.+?) - .*\d{4}/,
  // Blackboard: "Lab 2_astudent_attempt_2027-01-04-21-26-00_lab.html", beside a receipt that ends in ".txt".
  /_(?<id>[^_]+)_attempt_\d{4}(?:-\d\d){5}/,
  // Canvas: "astudent_LATE_123_456_lab.html", or "astudent_123_text.html" for an answer that was typed in.
  /^(?<name>[^_]+)_(?<late>LATE_|late_)?(?<id>\d+)_(?:\d+_|text\.|link\.)/,
];

/**
 * The outermost name decides, since a student chooses what is inside it.
 * @param {string} path
 * @returns {Sender | undefined}
 */
export function senderOf(path) {
  for (const part of path.split("/")) {
    // The file's own name follows the platform's, so the naming that ends first is the platform's.
    const [found] = NAMINGS.map((naming) => naming.exec(part))
      .filter((match) => !!match)
      .sort((a, b) => endOf(a) - endOf(b));
    const { name, id, late } = found?.groups ?? {};
    if (id) return { key: id, label: name ? `${name} (${id})` : id, late: !!late };
  }
}

/** @param {RegExpExecArray} found */
const endOf = (found) => found.index + found[0].length;
