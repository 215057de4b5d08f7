// The program in the page's address.

const PREFIX = "#p=";

/** The shared program, or "" if there is none. */
export function readAddress() {
  if (!location.hash.startsWith(PREFIX)) return "";
  const text = location.hash.slice(PREFIX.length);
  try {
    return decodeURIComponent(text);
  } catch {
    // An address typed by hand may hold a bare %.
    return text;
  }
}

/** @param {string} program */
export function writeAddress(program) {
  history.replaceState(null, "", PREFIX + encodeURIComponent(program));
}
