import { ELEMENTS, type Handler } from '../../catalog/elements.ts'
import { describe, type Shape } from '../../catalog/value-rules.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import type { ElementName } from '../../protocol/tree.ts'
import { without } from '../../validator/map-tree.ts'
import * as is from '../../catalog/value-rules.ts'
import { checkButtonContent, labelOf } from './button-label.ts'
import { flattenChildren } from './children.ts'

/** Makes a node of an element's props and flat children. */
type Build = (given: Fields, children: unknown[]) => Fields

/** The props that these rules name, in their order. Throws for one that fails its rule. */
function pickProps(type: ElementName, given: Fields, rules: Shape, required: string[]): Fields {
  const props: Fields = {}
  for (const prop in rules) {
    const value = given[prop]
    if (value === undefined && !required.includes(prop)) continue
    const objection = rules[prop]!(value)
    if (objection) throw new Error(`<${type}> ${prop} ${objection.reason}. ${objection.fix}`)
    props[prop] = value
  }
  return props
}

function hoverOf(type: ElementName, { hover }: Fields): Fields {
  if (hover === undefined || hover === null) return {}
  if (isFields(hover)) return { hover: { ...hover } }
  throw new Error(`<${type}> hover must be an object of styles, not ${describe(hover)}.`)
}

const childrenField = (children: unknown[]): Fields => (children.length > 0 ? { children } : {})

const keyOf = (type: 'Box' | 'Text', key: unknown): string | undefined =>
  type === 'Box' && (typeof key === 'string' || typeof key === 'number') ? String(key) : undefined

/** Box and Text keep every prop, so that the validator can name one that it does not know. */
const styled =
  (type: 'Box' | 'Text'): Build =>
  (given, children) => {
    const node: Fields & { props?: Fields } = { type }
    for (const prop of Object.keys(given)) {
      const value = prop === 'key' ? keyOf(type, given.key) : given[prop]
      if (value === undefined || value === null || prop === 'children' || prop === 'hover' || prop === 'ref') continue
      node.props ??= {}
      node.props[prop] = value
    }
    if (given.hover !== undefined) Object.assign(node, hoverOf(type, given))
    if (children.length > 0) node.children = children
    return node
  }

/** A stamp is blank until the tree leaves its hook, when `releaseTree` fills it in. */
const unstamped = () => ({ plugin: '' })
let lastHandle = 0
const press = () => ({ ...unstamped(), handle: ++lastHandle })

const functionOrNothing = (value: unknown) => (typeof value === 'function' ? value : undefined)

/** Handlers ride on one function, so that a mod that copies the node keeps them, and one that prints it does not. */
function handledBy(type: ElementName, given: Fields, [needed, ...optional]: [Handler, ...Handler[]]): Fields {
  pickProps(type, given, Object.fromEntries(optional.map(name => [name, is.callable])), [])
  const handlers = Object.fromEntries([needed, ...optional].map(name => [name, given[name]]))
  return { press: press(), onEvent: functionOrNothing(given[needed]) && Object.assign(() => undefined, handlers) }
}

/** What an element's row says, less its handlers. */
function plain(type: ElementName, given: Fields, children: unknown[]): Fields {
  const { kept = {}, required = [], holds, stamp } = ELEMENTS[type]
  const props = pickProps(type, given, kept, required)
  if (children.length > 0 && !holds) throw new Error(`<${type}> takes no children. Put them beside it, in a Box.`)
  return { type, props, ...(stamp && { [stamp]: unstamped() }), ...childrenField(children) }
}

function byRow(type: ElementName, given: Fields, children: unknown[]): Fields {
  const { handlers } = ELEMENTS[type]
  const node = plain(type, given, children)
  return handlers ? Object.assign(node, handledBy(type, given, handlers)) : node
}

const button: Build = (given, children) => {
  checkButtonContent(children)
  const [first] = children
  const isLabelChild = given.label === undefined && children.length === 1 && typeof first === 'string'
  const written = isLabelChild ? first : given.label
  const label = written ?? (children.length > 0 ? labelOf(children) : undefined)
  const name = pickProps('Button', { label }, { label: is.string }, ['label'])
  const key = pickProps('Button', { key: given.key ?? written }, { key: is.filledString }, ['key'])
  return {
    type: 'Button',
    props: { ...key, ...name, ...pickProps('Button', given, ELEMENTS.Button.kept!, []) },
    press: press(),
    onPress: functionOrNothing(given.onPress),
    ...hoverOf('Button', given),
    ...childrenField(isLabelChild ? [] : children),
  }
}

const markdown: Build = (given, children) => {
  const node = plain('Markdown', given, children)
  pickProps('Markdown', given, { onLinkPress: is.callable }, [])
  if (given.onLinkPress === undefined && given.pressableLinks === undefined) return node
  if (given.key === undefined) throw new Error('<Markdown> needs a key to go with onLinkPress and pressableLinks.')
  return Object.assign(node, handledBy('Markdown', given, ['onLinkPress']))
}

const select: Build = (given, children) => {
  const node = byRow('Select', given, children)
  const props = node.props as { options: Fields[] }
  props.options = props.options.map(({ value, label }) => (label === undefined ? { value } : { value, label }))
  return node
}

/** The elements that do more than their rows say. */
const BUILDS: Partial<Record<ElementName, Build>> = {
  Box: styled('Box'),
  Text: styled('Text'),
  Button: button,
  Select: select,
  Markdown: markdown,
  Shader: (given, children) => ({ type: 'Shader', props: without(given, 'children'), children }),
}

export function construct(type: ElementName, given: unknown): Fields {
  const props = isFields(given) ? given : {}
  const children = flattenChildren(props.children)
  return BUILDS[type]?.(props, children) ?? byRow(type, props, children)
}
