import { ELEMENTS, ELEMENT_NAMES, hasElement } from '../catalog/elements.ts'
import { describe, listed, type Objection, type Shape } from '../catalog/value-rules.ts'
import { isFields, type Fields } from '../protocol/fields.ts'
import type { Surface } from '../protocol/surface.ts'
import type { ElementName } from '../protocol/tree.ts'
import { didYouMean } from '../wording/did-you-mean.ts'

const FROM_CONSTRUCTOR = 'Build it with an element from $.ui.resolve(e).'

/** Where people reach for a prop of Ink or CSS that mods do not have. */
const PROP_ADVICE: Record<string, string> = {
  'Box.color': 'Set it on a Text inside the Box.',
  'Box.flexBasis': 'Use width or height, with flexGrow.',
  'Box.maxWidth': 'Work out a width from e.props.bodyColumns.',
  'Box.onPress': 'Put the Box inside a Button.',
  'Text.onPress': 'Put the Text inside a Button.',
}

function adviceFor(type: string, prop: string, known: Shape): string {
  const isOfBox = type === 'Text' && prop in ELEMENTS.Box.props!
  return (
    PROP_ADVICE[`${type}.${prop}`] ??
    (isOfBox ? 'Set it on a Box around the Text.' : didYouMean(prop.slice(0, 100), Object.keys(known))) ??
    'Take it out.'
  )
}

/** `mayBeUndefined` tells a prop that is as good as absent from one that must be left out. */
function checkProps(owner: string, props: Fields, known: Shape, mayBeUndefined: (prop: string) => boolean) {
  for (const prop in props) {
    if (!Object.hasOwn(known, prop)) {
      return { reason: `${owner} has no prop ${describe(prop)}`, fix: adviceFor(owner, prop, known) }
    }
    const objection = props[prop] === undefined && mayBeUndefined(prop) ? undefined : known[prop]!(props[prop])
    if (objection) return { ...objection, reason: `${owner} ${prop} ${objection.reason}` }
  }
  return undefined
}

function checkType(type: unknown, surface: Surface): Objection | undefined {
  if (!ELEMENT_NAMES.includes(type as ElementName)) {
    return { reason: `a node of type ${describe(type)} is no element`, fix: FROM_CONSTRUCTOR }
  }
  if (hasElement(surface, type as ElementName)) return undefined
  return { reason: `the ${surface} surface has no ${String(type)}`, fix: 'Draw something else there, by e.surface.' }
}

const malformed = (type: string, reason: string): Objection => ({ reason: `${type} ${reason}`, fix: FROM_CONSTRUCTOR })

/** Checks one node by itself: its type, props, hover and the form of its children. */
export function checkShape(node: unknown, surface: Surface): Objection | undefined {
  if (!isFields(node)) return { reason: `${describe(node)} stands where an element must`, fix: FROM_CONSTRUCTOR }
  if (node.type === 'engine') {
    const hasRef = Number.isInteger(node.ref) && (node.ref as number) >= 0
    return hasRef ? undefined : { reason: 'an engine node has no ref', fix: 'Use what next(e) resolves to, as it is.' }
  }
  const wrongType = checkType(node.type, surface)
  if (wrongType) return wrongType

  const type = node.type as ElementName
  const { props: known, required, hover: knownHover, holds } = ELEMENTS[type]
  const { props = {}, hover, children } = node
  if (!isFields(props)) return malformed(type, `props must be an object, not ${describe(props)}`)
  const missing = required?.filter(prop => props[prop] === undefined)
  if (missing?.length) return malformed(type, `needs ${listed(missing, 'and')}`)
  if (children !== undefined && !holds) return malformed(type, 'takes no children')
  if (children !== undefined && !Array.isArray(children)) return malformed(type, 'children must be a list')
  if (hover !== undefined && !knownHover) return malformed(type, 'takes no hover')
  if (hover !== undefined && !isFields(hover)) return malformed(type, `hover must be an object, not ${describe(hover)}`)

  const isStyled = type === 'Box' || type === 'Text'
  return (
    (known && checkProps(type, props, known, () => !isStyled)) ??
    (hover && knownHover && checkProps(`${type} hover`, hover, knownHover, prop => prop === 'scope'))
  )
}
