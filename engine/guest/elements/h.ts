import { ELEMENT_NAMES } from '../../catalog/elements.ts'
import { describe } from '../../catalog/value-rules.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { ElementName } from '../../protocol/tree.ts'
import { flattenChildren } from './children.ts'
import { construct } from './constructors.ts'

const TAGS = new Set<unknown>(ELEMENT_NAMES.filter(name => name !== 'Shader'))

/** What JSX compiles to. A tag that is an element's name builds that element, whatever the surface. */
export function h(tag: unknown, given?: Fields | null, ...children: unknown[]): unknown {
  const props = { ...given, children: flattenChildren(children) }
  if (typeof tag === 'function') return tag(props)
  if (TAGS.has(tag)) return construct(tag as ElementName, props)
  throw new Error(
    `<${typeof tag === 'string' ? tag : describe(tag)}> is no element. Take the elements from $.ui.resolve(e), such as Box and Text.`,
  )
}

export function Fragment({ children = [] }: { children?: unknown }): Fields {
  return { type: 'Box', props: { flexDirection: 'column' }, children }
}
