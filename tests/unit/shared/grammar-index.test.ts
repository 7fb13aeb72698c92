import hljs from 'highlight.js'
import { expect, test } from 'vitest'

function embedded(mode, found = new Set(), seen = new Set()) {
  if (typeof mode !== 'object' || mode === null || seen.has(mode)) return found
  seen.add(mode)
  for (const name of [mode.subLanguage ?? []].flat()) found.add(name)
  for (const value of Object.values(mode)) embedded(value, found, seen)
  return found
}

test('the grammar index matches the installed highlight.js', async () => {
  const grammars = hljs.listLanguages()
  const grammarOf = name => grammars.find(grammar => hljs.getLanguage(grammar) === hljs.getLanguage(name))
  const names = {}
  const embeds = {}
  for (const grammar of grammars) {
    const language = hljs.getLanguage(grammar)
    const aliases = [language.aliases ?? []].flat().filter(alias => grammarOf(alias) === grammar)
    names[grammar] = aliases.join(' ').toLowerCase()
    const others = new Set([...embedded(language)].map(grammarOf).filter(other => other && other !== grammar))
    if (others.size > 0) embeds[grammar] = [...others].join(' ')
  }
  await expect(`${JSON.stringify({ names, embeds }, null, 2)}\n`).toMatchFileSnapshot(
    '../../../renderers/shared/code/grammar-index.json',
  )
})
