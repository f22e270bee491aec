// A room's links. Its code follows the #, and a private link adds a seat's key, so neither reaches a server's log.

/**
 * From a code, a link, or a message with a link in it, with whatever an app has added to its end.
 * @param {string} text
 */
export function readLink(text) {
  const plain = text.replace(/%23/g, "#").replace(/%20/g, " ");
  const [, afterHash] = plain.match(/#(.*)/) ?? [];
  const [, lastInPath] = plain.match(/\/([^/?]*)\/?(\?.*)?$/) ?? [];
  const wanted = (afterHash ?? lastInPath ?? plain).split(/[?&]/)[0];
  // Among other words only a dash marks a code out.
  const [whole] = wanted.match(/\b[a-z0-9]{4}-[a-z0-9]{4}\b/i) ??
    wanted.match(/^\W*[a-z0-9]{4}\W*[a-z0-9]{4}\b/i) ?? [wanted];
  const [, key = null] = plain.match(/&seat=([a-z0-9]{0,26})/i) ?? [];
  return { code: whole.replace(/[^a-z0-9]/gi, "").toUpperCase(), key: key?.toUpperCase() ?? null };
}

/** @param {string} code */
export function spacedCode(code) {
  return code.length === 8 ? `${code.slice(0, 4)}-${code.slice(4)}` : code;
}

/** @param {string} code @param {string | null} key */
export function hashOf(code, key = null) {
  return key ? `#${code}&seat=${key}` : `#${code}`;
}
