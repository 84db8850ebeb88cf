/** A function that looks each key up once. */
export function remembered<T, Key = string>(look: (key: Key) => T): (key: Key) => T {
  const seen = new Map<Key, T>();
  return (key) => {
    if (!seen.has(key)) seen.set(key, look(key));
    return seen.get(key) as T;
  };
}

/** The same for a key that is an object, whose answer is forgotten with it. Only the first call's other arguments count. */
export function rememberedFor<Key extends object, Rest extends unknown[], T>(
  look: (key: Key, ...rest: Rest) => T,
): (key: Key, ...rest: Rest) => T {
  const seen = new WeakMap<Key, T>();
  return (key, ...rest) => {
    if (!seen.has(key)) seen.set(key, look(key, ...rest));
    return seen.get(key) as T;
  };
}

/** Work that is done when its result is first asked for, and not again. */
export function once<T>(work: () => T): () => T {
  let done: [T] | undefined;
  return () => {
    done ??= [work()];
    return done[0];
  };
}
