// Runs the modules that components/server/modules.py has joined, each once.
{
  /** @type {Map<string, object | ((exports: object) => void)[]>} Its exports, or who awaits them. */
  const modules = new Map();
  window.joinedModules = {};

  // In a cycle of imports, names are bound once they exist.
  window.useModule = (name, bind = () => {}) => {
    const known = modules.get(name);
    if (Array.isArray(known)) return known.push(bind);
    const waiting = [bind];
    if (!known) modules.set(name, waiting);
    const exports = known ?? window.joinedModules[name]();
    modules.set(name, exports);
    for (const each of waiting) each(exports);
    return exports;
  };
}
