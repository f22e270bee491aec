// What this browser keeps: a name, settings, and the token of each seat.

/** For a browser that refuses storage, whose seats then last until a reload. @type {Map<string, string>} */
const forNow = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`gofish.${key}`) ?? forNow.get(key) ?? "";
  } catch {
    return forNow.get(key) ?? "";
  }
}

/** An empty value forgets it. @param {string} key @param {string} value */
export function remember(key, value) {
  forNow.set(key, value);
  try {
    if (value) localStorage.setItem(`gofish.${key}`, value);
    else localStorage.removeItem(`gofish.${key}`);
  } catch {
    // It is kept for now.
  }
}

/** What follows `prefix` in each key that starts with it. @param {string} prefix */
export function recallAll(prefix) {
  const keys = [...forNow.keys()];
  try {
    keys.push(...Object.keys(localStorage).map((key) => key.replace(/^gofish\./, "")));
  } catch {
    // Those kept for now are all.
  }
  const found = [...new Set(keys)].filter((key) => key.startsWith(prefix) && recall(key) !== "");
  return found.map((key) => key.slice(prefix.length));
}
