// Gives one script's globals the API. Modules are made when they are first used.
(host, modules) => {
  "use strict";

  const define = (object, name, value) =>
    Object.defineProperty(object, name, { value, writable: true, configurable: true });

  const defineLazily = (object, name, make) =>
    Object.defineProperty(object, name, {
      configurable: true,
      get: () => define(object, name, make())[name],
      set: (value) => define(object, name, value),
    });

  const show = (value) => {
    if (typeof value !== "object" || value === null || value.toString !== Object.prototype.toString) return String(value);
    try {
      return JSON.stringify(value);
    } catch {
      return String(value);
    }
  };

  const bind = (entry, takesThis) => {
    const bound = host.bind(entry.id, takesThis, entry.has_result, entry.forwards);
    return entry.takes_text ? (...values) => bound(...values.map(show)) : bound;
  };

  // Stands behind a module, where `undefined` would pass for a default.
  const refusing = (name) =>
    new Proxy(Object.prototype, {
      get(inherited, key, module) {
        if (typeof key !== "string" || key in inherited || key === "then" || key === "toJSON") return inherited[key];
        throw new TypeError(`there is no ${name}.${key}${host.suggest(key, Object.keys(module))}`);
      },
    });

  const fill = (object, module) => {
    Object.assign(object, module.constants);
    for (const entry of module.functions) {
      Object.defineProperty(object, entry.name, { value: bind(entry, false), writable: true, enumerable: true, configurable: true });
    }
    return object;
  };

  const makeModule = (module) => {
    const maker = module.functions.find((entry) => entry.name === "new");
    const make = maker && bind(maker, false);
    const object = fill(maker ? function (...values) { return make(...values); } : {}, module);
    for (const inner of modules) {
      if (inner.name.startsWith(`${module.name}.`)) object[inner.name.slice(module.name.length + 1)] = makeModule(inner);
    }
    return maker ? object : Object.setPrototypeOf(object, refusing(module.name));
  };

  for (const module of modules) {
    if (module.name === "") {
      fill(globalThis, module);
    } else if (module.name === "JSON") {
      fill(JSON, module);
    } else if (!module.name.includes(".")) {
      let made;
      for (const name of [module.name, ...module.other_names]) {
        defineLazily(globalThis, name, () => (made ??= makeModule(module)));
      }
    }
  }

  const methodsOf = (name, base) => {
    const methods = Object.create(base);
    for (const entry of modules.find((module) => module.name === name)?.functions ?? []) {
      if (entry.is_property) Object.defineProperty(methods, entry.name, { get: bind(entry, true) });
      else if (entry.is_method) define(methods, entry.name, bind(entry, true));
    }
    return methods;
  };

  const numbersOf = (name, letters) => {
    const methods = methodsOf(name, Array.prototype);
    [...letters].forEach((letter, index) =>
      Object.defineProperty(methods, letter, {
        get() { return this[index]; },
        set(value) { this[index] = value; },
      }));
    const arithmetic = { add: (a, b) => a + b, sub: (a, b) => a - b, mul: (a, b) => a * b, div: (a, b) => a / b };
    for (const [operation, apply] of Object.entries(arithmetic)) {
      define(methods, operation, function (other) {
        const parts = this.map((part, index) => apply(part, typeof other === "number" ? other : other[index] ?? 0));
        return Object.setPrototypeOf(parts, methods);
      });
    }
    if (name === "Quaternion") {
      const scale = methods.mul;
      define(methods, "mul", function (other) {
        if (typeof other === "number") return scale.call(this, other);
        return other.length === 4 ? this.multiply(other) : this.rotate(other);
      });
    }
    return define(methods, "toString", function () { return `(${this.join(", ")})`; });
  };

  const pathOf = (text) =>
    new Proxy(() => {}, {
      get(_, name) {
        if (name === "__path") return text;
        if (name === Symbol.toPrimitive) return () => text;
        if (typeof name !== "string" || name === "then") return undefined;
        if (text === "engine://" && name === "files") return pathOf("res://");
        return pathOf(text.endsWith("/") ? text + name : `${text}/${name}`);
      },
      apply(_, __, values) {
        const name = text.slice(text.lastIndexOf("/") + 1);
        const path = text.slice(0, -name.length);
        return host.route(path.endsWith("//") ? path : path.slice(0, -1), name, ...values);
      },
    });
  define(globalThis, "game", { scene: pathOf("scene://"), rustic: pathOf("engine://"), osier: pathOf("engine://") });

  const loaded = new Map();
  const requireFrom = (file) => (name) => {
    const path = host.locate(file, /\.js$/.test(name) ? name : `${name}.js`);
    if (!loaded.has(path)) {
      const module = { exports: {} };
      const body = host.compile(path);
      loaded.set(path, module);
      body.call(module.exports, module, module.exports, requireFrom(path));
    }
    return loaded.get(path).exports;
  };
  define(globalThis, "require", requireFrom(host.path));

  define(globalThis, "wait", (what = 0, signal = undefined) =>
    new Promise((resolve) => {
      if (signal !== undefined) {
        const connection = Events.connect(what, signal, (...values) => {
          connection.disconnect();
          resolve(values);
        });
      } else if (typeof what === "number") {
        Timer.after(what, () => resolve());
      } else if (typeof what === "string") {
        Events.once(what, (...values) => resolve(values));
      } else {
        what.onEnded(resolve);
      }
    }));

  const { print, warn } = globalThis;
  define(globalThis, "console", { log: print, info: print, debug: print, warn, error: warn });
  const number = modules.find((module) => module.name === "Random").functions.find((entry) => entry.name === "number");
  const draw = bind(number, false);
  Math.random = () => draw();

  // What the host asks for, once each: the prototype of a class, or of a kind of numbers.
  return (name, letters) => {
    if (letters) return numbersOf(name, letters);
    const methods = methodsOf(name, Object.prototype);
    return define(methods, "toString", name !== "Node" ? () => name : function () {
      return this.isValid() ? `${this.name} (${this.type()})` : "(a destroyed node)";
    });
  };
};
