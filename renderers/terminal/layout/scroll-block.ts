import { isWithin, type NodePath } from '../../../engine/protocol/node-path.ts'
import { type Block, block, group } from './block.ts'
import { type FlexStyle, flexStyle, X, Y } from './flex-style.ts'

const NONE = flexStyle({ flexDirection: 'column' })

/** Takes the rows that the rest leaves, whatever it holds. */
const filling = (style: FlexStyle): FlexStyle => ({
  ...style,
  grow: 1,
  shrink: 1,
  isAbsolute: false,
  wrap: 'nowrap',
  size: [style.size[X], undefined],
  minSize: [style.minSize[X], undefined],
})

/** Makes a Box a window on its children, with a row under it that counts what is out of sight. */
export function scrollBlock(box: Block, hasCounter: boolean): Block {
  const { mainAxis, isReversed, wrap, justify, alignItems, gap, inset, border, margin, size, minSize } = box.style
  const scrolledStyle = { ...NONE, mainAxis, isReversed, wrap, justify, alignItems, gap, shrink: 0, grow: 1 }
  box.children = [block(scrolledStyle, { kind: 'scrolled' }, box.children)]
  box.style = filling({ ...NONE, inset, border })
  const counter = block(flexStyle({ height: 1, flexShrink: 0 }), { kind: 'counter' }, [])
  const frame = group({}, hasCounter ? [box, counter] : [box])
  frame.style = filling({ ...NONE, margin, size, minSize })
  return frame
}

/** Lets a block that holds the scrolling Box fill the body, and keeps its other children at their full height. */
export function aroundScrollBox(around: Block, scrollPath: NodePath): void {
  around.style = filling(around.style)
  if (around.style.mainAxis !== Y) return
  for (const child of around.children) {
    const path = child.path ?? child.children[0]?.path
    if (path !== undefined && isWithin(scrollPath, path)) continue
    const [width, height] = child.style.size
    child.style = { ...child.style, shrink: 0, size: [width, typeof height === 'string' ? undefined : height] }
  }
}
