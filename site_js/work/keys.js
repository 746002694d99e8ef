// Where things are kept, in localStorage and on the shelf alike. See docs/manual/formats.md.

/** @param {string} course */
export function coursePrefix(course) {
  return `nn-labs/${encodeURIComponent(course)}/`;
}

/**
 * Pages that are not worksheets share one place.
 * @param {{course: string, worksheet?: string}} page
 */
export function pagePrefix({ course, worksheet }) {
  return `${coursePrefix(course)}${worksheet ?? "~"}/`;
}
