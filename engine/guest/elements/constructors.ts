import type { ElementName } from '../../protocol/elements.ts'
import { hotkey, listOf, option, role, variant } from '../../catalog/elements.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { without } from '../../validator/map-tree.ts'
import type { PropRules } from '../../catalog/style-props.ts'
import * as is from '../../catalog/value-rules.ts'
import { describe, rule } from '../../catalog/value-rules.ts'
import { checkButtonContent, labelOf } from './button-label.ts'
import { flattenChildren } from './children.ts'

/** Makes a node of an element's props and flat children. */
type Build = (given: Fields, children: unknown[]) => Fields

const wholeNumber = rule('a whole number', Number.isInteger, 'Round it.')
const source = rule(
  'an object such as { png } or { file, format }',
  value => typeof value === 'object' && value !== null,
)

/**
 * The props that an element keeps, in the order that it keeps them; any other is dropped. What fails one of these rules
 * throws in the hook. The rest is left to the validator, which refuses the tree.
 */
function pickProps(type: ElementName, given: Fields, rules: PropRules, required: string[]): Fields {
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

const leaf =
  (type: ElementName, rules: PropRules, required: string[], rest?: (given: Fields, props: Fields) => Fields): Build =>
  (given, children) => {
    const props = pickProps(type, given, rules, required)
    if (children.length > 0) throw new Error(`<${type}> takes no children. Put them beside it, in a Box.`)
    return { type, props, ...rest?.(given, props) }
  }

function hoverOf(type: ElementName, { hover }: Fields): Fields {
  if (hover === undefined || hover === null) return {}
  if (isFields(hover)) return { hover: { ...hover } }
  throw new Error(`<${type}> hover must be an object of styles, not ${describe(hover)}.`)
}

const childrenField = (children: unknown[]): Fields => (children.length > 0 ? { children } : {})

/** Box and Text keep every prop, so that the validator can name one that it does not know. */
const styled =
  (type: 'Box' | 'Text'): Build =>
  (given, children) => {
    const node: Fields = { type }
    const keep = (prop: string, value: unknown) => void (((node.props ??= {}) as Fields)[prop] = value)
    for (const prop of Object.keys(given)) {
      const value = given[prop]
      if (value === undefined || value === null || prop === 'children' || prop === 'hover' || prop === 'ref') continue
      if (prop !== 'key') keep(prop, value)
      else if (type === 'Box' && (typeof value === 'string' || typeof value === 'number')) keep(prop, String(value))
    }
    return Object.assign(node, hoverOf(type, given), childrenField(children))
  }

/** A stamp is blank until the tree leaves its hook, when `releaseTree` fills it in. */
const unstamped = () => ({ plugin: '' })
let lastHandle = 0
const press = () => ({ ...unstamped(), handle: ++lastHandle })

const functionOrNothing = (value: unknown) => (typeof value === 'function' ? value : undefined)

/** Handlers ride on one function, so that a mod that copies the node keeps them, and one that prints it does not. */
function handledBy(given: Fields, needed: string, ...optional: string[]): Fields {
  const handlers = Object.fromEntries([needed, ...optional].map(name => [name, given[name]]))
  return { press: press(), onEvent: functionOrNothing(given[needed]) && Object.assign(() => undefined, handlers) }
}

const BUTTON_PROPS: PropRules = {
  hotkey,
  action: is.filledString,
  plain: is.onlyTrue,
  dimColor: is.boolean,
  variant,
  role,
  autoFocus: is.onlyTrue,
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
    props: { ...key, ...name, ...pickProps('Button', given, BUTTON_PROPS, []) },
    press: press(),
    onPress: functionOrNothing(given.onPress),
    ...hoverOf('Button', given),
    ...childrenField(isLabelChild ? [] : children),
  }
}

function linkHandler(given: Fields): Fields {
  pickProps('Markdown', given, { onLinkPress: is.callable }, [])
  if (given.onLinkPress === undefined && given.pressableLinks === undefined) return {}
  if (given.key === undefined) throw new Error('<Markdown> needs a key to go with onLinkPress and pressableLinks.')
  return handledBy(given, 'onLinkPress')
}

function selectHandler(given: Fields, props: Fields): Fields {
  const options = (props.options as Fields[]).map(({ value, label }) =>
    label === undefined ? { value } : { value, label },
  )
  return { props: { ...props, options }, ...handledBy(given, 'onSelect') }
}

function inputHandlers(given: Fields): Fields {
  pickProps('Input', given, { onInput: is.callable }, [])
  return handledBy(given, 'onSubmit', 'onInput')
}

const { anything, string, filledString: key, onlyTrue: autoFocus } = is

const BUILDS: Record<ElementName, Build> = {
  Box: styled('Box'),
  Text: styled('Text'),
  Button: button,
  Input: leaf(
    'Input',
    {
      key,
      label: string,
      placeholder: string,
      value: string,
      submitLabel: string,
      rows: is.wholeNumberFrom(1),
      autoFocus,
    },
    ['key'],
    inputHandlers,
  ),
  Select: leaf(
    'Select',
    { key, options: listOf(option(string, string), { least: 1 }), label: string, value: string, autoFocus },
    ['key', 'options'],
    selectHandler,
  ),
  Link: (given, children) => ({
    type: 'Link',
    props: pickProps('Link', given, { href: string, label: string }, ['href']),
    ...childrenField(children),
  }),
  Code: leaf(
    'Code',
    { source: string, language: anything, path: anything, startLine: anything, format: anything, wrap: anything },
    ['source'],
  ),
  Markdown: leaf(
    'Markdown',
    { text: string, key, dimColor: is.boolean, pressableLinks: listOf(key) },
    ['text'],
    linkHandler,
  ),
  Progress: leaf('Progress', { label: string, value: anything, max: anything, valueText: anything, color: anything }, [
    'label',
  ]),
  Client: leaf(
    'Client',
    { key, module: key, props: anything, width: anything, height: anything, flexGrow: anything, autoFocus },
    ['key', 'module'],
    () => ({ client: unstamped() }),
  ),
  Raster: leaf(
    'Raster',
    { key, columns: wholeNumber, rows: wholeNumber, cells: string },
    ['key', 'columns', 'rows', 'cells'],
    () => ({ raster: unstamped() }),
  ),
  Image: leaf(
    'Image',
    { key, source, columns: wholeNumber, rows: wholeNumber, alt: string },
    ['source', 'columns', 'rows', 'alt'],
    () => ({ image: unstamped() }),
  ),
  Svg: leaf('Svg', { source: string, alt: string, width: anything, height: anything, isInteractive: anything }, [
    'source',
    'alt',
  ]),
  Shader: (given, children) => ({ type: 'Shader', props: without(given, 'children'), children }),
}

export function construct(type: ElementName, given: unknown): Fields {
  const props = isFields(given) ? given : {}
  return BUILDS[type](props, flattenChildren(props.children))
}
