export type Language = 'ts' | 'tsx' | 'js' | 'jsx'

/** Every one is an ES module, whatever its suffix. In the order that an import with no suffix tries them. */
export const LANGUAGES: Record<string, Language> = {
  '.ts': 'ts',
  '.tsx': 'tsx',
  '.jsx': 'jsx',
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.mts': 'ts',
  '.cts': 'ts',
}
