// What this phone remembers. Where storage is blocked or full, it lasts as long as the page.
const pocket = {
  memory: new Map(),

  get(key) {
    if (this.memory.has(key)) return this.memory.get(key);
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },

  // Null forgets it.
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
      this.memory.delete(key);
    } catch {
      this.memory.set(key, value);
    }
  },

  keys(prefix) {
    const keys = new Set(this.memory.keys());
    try {
      Object.keys(localStorage).forEach((key) => keys.add(key));
    } catch {}
    return [...keys].filter((key) => key.startsWith(prefix) && this.get(key));
  },
};

const byId = (id) => document.getElementById(id);
const on = (name, listener) => document.addEventListener(name, listener, true);

// Runs for the page, and again whenever its board is replaced.
const onBoard = (listener) =>
  on("htmx:load", ({ target }) => {
    if (target === document.body || target.id === "board") listener(target !== document.body);
  });
