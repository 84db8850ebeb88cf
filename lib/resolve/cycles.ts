/** The loops in a graph, each given once with its first node again at the end: `[a, b, a]`. */
export function findCycles<T>(nodes: Iterable<T>, edgesOf: (node: T) => Iterable<T>): T[][] {
  const cycles: T[][] = [];
  const done = new Set<T>();
  // An explicit stack, because a chain of dependencies may be deeper than the call stack.
  const trail = new Map<T, Iterator<T>>();
  const stack: T[] = [];
  const enter = (node: T): void => {
    trail.set(node, new Set(edgesOf(node)).values());
    stack.push(node);
  };

  for (const start of nodes) {
    if (!done.has(start)) enter(start);
    for (let node = stack.at(-1); node !== undefined; node = stack.at(-1)) {
      const edge = trail.get(node)?.next();
      if (!edge || edge.done) {
        trail.delete(node);
        done.add(node);
        stack.pop();
      } else if (trail.has(edge.value)) cycles.push([...stack.slice(stack.indexOf(edge.value)), edge.value]);
      else if (!done.has(edge.value)) enter(edge.value);
    }
  }
  return cycles;
}
