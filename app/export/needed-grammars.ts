import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { visitElements } from '../../engine/protocol/node-path.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { findGrammar } from '../../renderers/shared/code/find-grammar.ts'
import { embeddedGrammars, grammarNamed } from '../../renderers/shared/code/grammar-index.ts'
import type { Recording } from '../wire/recording.ts'

const FENCE = /(?:```|~~~)[ \t]*(([\w.+#-]*)[^\s`~]*)/g
/** Code that names no language may be known by its first line, and a diff has one in each hunk. */
const FIRST_LINE = /#!.{0,200}|<\?\w+/g

const guessesIn = (text: string): (string | undefined)[] =>
  Array.from(text.matchAll(FIRST_LINE), ([line]) => findGrammar(line, {}))

/** Every grammar that a renderer might choose for an element. */
function grammarsOf(node: Tree): (string | undefined)[] {
  if (node.type === 'Code') return [findGrammar(node.props.source, node.props), ...guessesIn(node.props.source)]
  if (node.type !== 'Markdown') return []
  const named = [...node.props.text.matchAll(FENCE)].flatMap(([, language = '', start = '']) => [
    findGrammar('', { language }),
    grammarNamed(language),
    grammarNamed(start),
  ])
  return [...named, ...guessesIn(node.props.text)]
}

/** A script that defines `grammars` as those that a recording needs. All of them would be a megabyte. */
export function grammarsScript({ mods }: Recording): string {
  const takes = mods.flatMap(({ stories }) => stories.flatMap(story => Object.values(story.takes)))
  const frames = takes.flatMap(bySurface => Object.values(bySurface).flat())
  const sites = frames.flatMap(({ frame }) => [frame, ...(frame.attached ?? [])].flatMap(each => each.sites))
  const trees = new Set(sites.flatMap(({ tree }) => tree ?? []))
  // The sample conversation that a theme is shown on has code of its own.
  const needed = new Set(frames.some(({ frame }) => frame.modTheme) ? ['typescript'] : [])
  for (const tree of trees) visitElements(tree, node => grammarsOf(node).forEach(name => name && needed.add(name)))
  for (const name of needed) for (const embedded of embeddedGrammars(name)) needed.add(embedded)
  const { resolve } = createRequire(import.meta.url)
  const definitions = [...needed].sort().map(name => {
    const source = readFileSync(resolve(`highlight.js/lib/languages/${name}`), 'utf8')
    return `${JSON.stringify(name)}: (module => {\n${source}\nreturn module.exports })({})`
  })
  return `const grammars = {${definitions.join(',\n')}};\n`
}
