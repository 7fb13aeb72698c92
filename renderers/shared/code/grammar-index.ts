import index from './grammar-index.json' with { type: 'json' }

// The JSON is highlight.js's own data. A test holds it against the installed version, and `vitest -u` rewrites it.
const grammars = new Map(
  Object.entries(index.names).flatMap(([grammar, aliases]) =>
    [grammar, ...aliases.split(' ').filter(Boolean)].map(name => [name, grammar] as const),
  ),
)
const embeds: Record<string, string | undefined> = index.embeds

/** The grammar that a language id or alias names. */
export const grammarNamed = (name: string): string | undefined => grammars.get(name.toLowerCase())

export const ALL_GRAMMARS = Object.keys(index.names)

/** The body of an HTTP message may be in any language, which is guessed. */
export const embeddedGrammars = (grammar: string): string[] =>
  grammar === 'http' ? ALL_GRAMMARS : (embeds[grammar]?.split(' ') ?? [])
