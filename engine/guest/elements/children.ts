/** Children as a tree holds them: lists flattened, numbers as strings, and booleans, `null` and `undefined` gone. */
export function flattenChildren(given: unknown, flat: unknown[] = []): unknown[] {
  if (Array.isArray(given)) for (const child of given) flattenChildren(child, flat)
  else if (typeof given === 'number') flat.push(String(given))
  else if (given !== undefined && given !== null && typeof given !== 'boolean') flat.push(given)
  return flat
}
