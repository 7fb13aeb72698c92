import { ELEMENT_NAMES, hasElement, ELEMENTS } from '../../catalog/elements.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { freezeDeeply } from '../../protocol/freeze-deeply.ts'
import type { Surface } from '../../protocol/surface.ts'
import type { ElementName } from '../../protocol/tree.ts'
import { noteDropped } from '../../validator/places.ts'
import { flattenChildren } from './children.ts'
import { construct } from './constructors.ts'
import { Fragment } from './h.ts'

export type ElementTable = Readonly<Record<string, (props?: unknown) => Fields>>

function constructorFor(name: ElementName, surface: Surface): ElementTable[string] {
  // As in Claude Code, the freeze reaches what the mod passed in, such as a Client's props.
  if (hasElement(surface, name)) return props => freezeDeeply(construct(name, props))
  return props => {
    const children = flattenChildren(isFields(props) ? props.children : [])
    return noteDropped(freezeDeeply(Fragment({ children })), { element: name })
  }
}

const tables: Partial<Record<Surface, ElementTable>> = {}

/** What `$.ui.resolve(e)` returns. An element that the surface lacks is a fragment around its children. */
export function elementTable(surface: Surface): ElementTable {
  const names = [...ELEMENT_NAMES].sort((a, b) => Number(hasElement(surface, b)) - Number(hasElement(surface, a)))
  return (tables[surface] ??= Object.freeze(
    Object.fromEntries(names.map(name => [name, constructorFor(name, surface)])),
  ))
}

const CLIENT_ELEMENTS = ELEMENT_NAMES.filter(name => ELEMENTS[name].inClient === 'handed')

/** A Client module's `elements`, which are the same on every surface. */
export const clientElementTable = (_surface?: Surface): ElementTable =>
  Object.freeze(Object.fromEntries(CLIENT_ELEMENTS.map(name => [name, (props?: unknown) => construct(name, props)])))
