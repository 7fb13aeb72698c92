/** Whether a fixture's `url`, in which `*` is any text, covers an address. */
export function matchesUrl(pattern: string, url: string): boolean {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined) return url === pattern
  let end = url.startsWith(first) ? first.length : -1
  for (const part of parts) if (end >= 0) end = url.includes(part, end) ? url.indexOf(part, end) + part.length : -1
  return end >= 0 && url.length - last.length >= end && url.endsWith(last)
}
