import { isFields, type Fields } from '../protocol/fields.ts'
import { imageBytes, isCard, LIMITS } from '../protocol/limits.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { BoxNode, Tree } from '../protocol/tree.ts'
import { ELEMENTS } from '../catalog/elements.ts'
import { checkImageSource } from './image-source.ts'
import { checkRasterCells } from './raster-cells.ts'
import { OFFSETS, SPACING } from '../catalog/style-props.ts'
import { hoverOf, propsOf, within, type NodeRule } from './surroundings.ts'
import { describe } from '../catalog/value-rules.ts'

const nameOf = (node: Tree): string =>
  node.type === 'engine'
    ? 'an engine node'
    : node.type === 'Svg' && node.props.isInteractive
      ? 'an interactive Svg'
      : node.type

const isStillSvg = (node: Tree): boolean => node.type === 'Svg' && node.props?.isInteractive !== true

export const BUTTON_CONTENT = 'strings, Text, Box, Image and an Svg that is not interactive'
export const fitsInButton = (node: Tree): boolean => ['Box', 'Text', 'Image'].includes(node.type) || isStillSvg(node)

const inline: NodeRule = (node, { around }) => {
  if (!around.inline || node.type === 'Text' || node.type === 'Link') return undefined
  return {
    reason: `${nameOf(node)} is inside a ${around.inline}, which holds only strings, Text and Link`,
    fix: 'Move it out into a Box. A fragment is a Box, and so is an element that this surface lacks.',
  }
}

/** The first prop that could take a Box out of its Button's pressable area. */
function escapingProp({ props = {}, hover }: BoxNode): string | undefined {
  const escapes = ([prop, value]: [string, unknown]) =>
    OFFSETS.includes(prop) ||
    prop === 'blur' ||
    (prop === 'position' && value === 'absolute') ||
    (prop.startsWith('overflow') && value === 'scroll') ||
    (SPACING.includes(prop) && (value as number) < 0)
  return Object.entries(props).find(escapes)?.[0] ?? (hover?.display && 'hover display')
}

const button: NodeRule = (node, { around }) => {
  if (around.isInButton && !fitsInButton(node)) {
    return {
      reason: `${nameOf(node)} is inside a Button, which holds only ${BUTTON_CONTENT}`,
      fix: 'Put it beside the Button.',
    }
  }
  const prop = around.isInButton && node.type === 'Box' ? escapingProp(node) : undefined
  if (prop) return { reason: `Box ${prop} could move or hide part of the Button around it`, fix: 'Take it out.' }
  if (node.type !== 'Button' || node.props.label.trim() !== '' || !isCard(childrenOf(node))) return undefined
  return {
    reason: `Button ${describe(node.props.key)} is a card with no name`,
    fix: 'Give it a label, text or an alt.',
  }
}

const pressable: NodeRule = node => {
  if (node.type !== 'Button' && node.type !== 'Input' && node.type !== 'Select') return undefined
  if (isFields(node.press) && typeof node.press.plugin === 'string' && node.press.plugin !== '') return undefined
  return {
    reason: `${node.type} ${describe(node.props.key)} has no handler`,
    fix: `Build it with the ${node.type} from $.ui.resolve(e).`,
  }
}

const uniqueKey: NodeRule = (node, { tally }) => {
  const { key } = propsOf(node)
  if (node.type === 'engine' || !ELEMENTS[node.type].hasUniqueKey || key === undefined) return undefined
  const { press, part, [ELEMENTS[node.type].stamp ?? 'part']: stamp } = node as Fields
  const address = JSON.stringify([node.type, ((press ?? part ?? stamp) as Fields)?.plugin, key])
  if (tally.keys.has(address)) {
    return {
      reason: `${node.type} key ${describe(key)} is used twice`,
      fix: `Give each ${node.type} a key of its own.`,
    }
  }
  tally.keys.add(address)
  return undefined
}

const hover: NodeRule = (node, { around }) => {
  const styles = hoverOf(node)
  if (!styles) return undefined
  const { hoverBox } = within(node, around)
  const objection = (reason: string, fix: string) => ({ reason: `${node.type} hover ${reason}`, fix })
  if (styles.scope === undefined && !hoverBox) {
    return objection('has no keyed Box for the pointer to be over', 'Give a Box around it a key, or the hover a scope.')
  }
  if (styles.scope === undefined && hoverBox === 'hidden') {
    return objection(
      'waits for a keyed Box with display "none", which no pointer can reach',
      'Keep the keyed Box in view, and hide a Box inside it.',
    )
  }
  const props = propsOf(node)
  if (styles.borderStyle !== undefined && props.borderStyle === undefined) {
    return objection('borderStyle would add a border, and move its neighbours', 'Give the Box a borderStyle at rest.')
  }
  if (styles.display !== undefined && props.display !== 'none') {
    return objection('display reveals a Box that is already shown', 'Give the Box display="none".')
  }
  const offset = props.position === 'absolute' ? undefined : OFFSETS.find(side => side in styles)
  return offset ? objection(`${offset} would move a Box in the flow`, 'Give the Box position="absolute".') : undefined
}

const isAbsolute = (node: unknown): boolean =>
  isFields(node) && isFields(node.props) && node.props.position === 'absolute'

const blur: NodeRule = (node, { around, tally }) => {
  const props = propsOf(node)
  const isOwn = node.type === 'Box' && props.blur !== undefined
  if (!isOwn && !around.isBlurred) return undefined
  const misfit = (what: string) => ({ reason: `${what} is in a Box with blur`, fix: 'Draw it after the blurred Box.' })
  if (node.type !== 'Box') return node.type === 'Text' || isStillSvg(node) ? undefined : misfit(nameOf(node))
  if (props.overflowX === 'scroll') return misfit('Box overflowX "scroll"')
  if (node.hover?.display) return misfit('Box hover display')
  if (around.isBlurred) {
    return isOwn
      ? misfit('a second Box blur')
      : props.overflow === 'hidden'
        ? misfit('Box overflow "hidden"')
        : undefined
  }
  if (!isAbsolute(node) && !childrenOf(node).some(isAbsolute)) {
    return { reason: 'Box blur is on a Box in the flow', fix: 'Give it, or a child of it, position="absolute".' }
  }
  if (++tally.blurs <= LIMITS.blurredBoxes) return undefined
  return { reason: `more than ${LIMITS.blurredBoxes} Boxes have blur`, fix: 'Put several fills in one blurred Box.' }
}

const engine: NodeRule = (node, { around, tally }) => {
  if (node.type === 'engine') tally.engineNodes += 1
  if (tally.engineNodes > 0 && tally.blurs > 0) {
    return { reason: 'Box blur is in a tree with an engine node, which it could cover', fix: 'Take the blur out.' }
  }
  if (node.type !== 'engine' || !around.confinedBy) return undefined
  return {
    reason: `an engine node is under a Box with ${around.confinedBy}`,
    fix: `Move what next(e) gave out of that Box, or take ${around.confinedBy} off it.`,
  }
}

const pictures: NodeRule = (node, { context, tally }) => {
  if (node.type === 'Image') {
    const objection = checkImageSource(node.props.source, context.surface)
    if (objection || (tally.imageBytes += imageBytes(node.props.source)) <= LIMITS.imageBytes) return objection
    return {
      reason: `Image source bytes come to more than ${LIMITS.imageBytes} in this tree`,
      fix: 'Draw fewer or smaller pictures, or use file sources.',
    }
  }
  if (node.type !== 'Raster') return undefined
  const { cells, columns, rows } = node.props
  if ((tally.rasterCells += columns * rows) <= LIMITS.rasterCells) return checkRasterCells(cells, columns, rows)
  return { reason: `Raster cells come to more than ${LIMITS.rasterCells} in this tree`, fix: 'Draw only what shows.' }
}

/** The rules that hold at every site, for a node whose own shape is sound. */
export const NESTING_RULES: readonly NodeRule[] = [inline, button, pressable, uniqueKey, hover, blur, engine, pictures]
