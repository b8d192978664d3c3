/** Shorter names are one slip away from too many ordinary words. */
const SHORTEST = 4;

/** The name that differs from `typed` by one missing, extra, wrong or swapped letter. */
export function nearMiss(typed: string, names: Iterable<string>): string | undefined {
  return [...names].find((name) => name.length >= SHORTEST && isOneSlip(typed, name));
}

function isOneSlip(typed: string, name: string): boolean {
  let same = 0;
  while (same < name.length && typed[same] === name[same]) same += 1;
  // With another first letter it is more likely another word.
  if (same === 0) return false;
  const [a, b] = [typed.slice(same), name.slice(same)];
  const swapped = a.charAt(1) + a.charAt(0) + a.slice(2);
  return a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1) || swapped === b;
}
