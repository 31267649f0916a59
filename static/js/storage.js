// What this phone remembers. Where storage is blocked or full, it lasts as long as the page.

// About a long evening of rounds.
const ROOM_NEEDED = 200_000;

export class Store {
  /** @param {() => Storage} storage Even asking for it can throw. */
  constructor(storage) {
    this.storage = storage;
    /** @type {Map<string, string>} */
    this.memory = new Map();
  }

  /** @type {(key: string) => any} */
  get(key) {
    try {
      return JSON.parse(this.memory.get(key) ?? this.storage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      this.storage().setItem(key, text);
      this.memory.delete(key);
    } catch {
      this.memory.set(key, text);
    }
  }

  /** @param {string} key */
  forget(key) {
    this.memory.delete(key);
    try {
      this.storage().removeItem(key);
    } catch {
      // Blocked storage holds nothing to forget.
    }
  }

  /** @param {string} prefix */
  keys(prefix) {
    const keys = new Set(this.memory.keys());
    try {
      const storage = this.storage();
      for (let place = 0; place < storage.length; place++) keys.add(storage.key(place) ?? "");
    } catch {
      // Then the memory has them all.
    }
    return [...keys].filter((key) => key.startsWith(prefix));
  }

  hasRoom() {
    this.set("commit room", " ".repeat(ROOM_NEEDED));
    const fitted = !this.memory.has("commit room");
    this.forget("commit room");
    return fitted;
  }
}
