import type { NodePath } from '../../../engine/protocol/node-path.ts'
import { counterText } from '../paint/scroll-marks.ts'
import { Block, group, leaf } from './block.ts'
import { flexStyle, X, Y } from './flex-style.ts'

const COLUMN = { flexDirection: 'column' } as const

/**
 * Puts the scrolling Box, as it is written, behind a window that takes the rows the rest leaves. So its border, padding
 * and margins scroll too. While rows are hidden, a row under the window counts them.
 */
export function scrollFrame(box: Block | undefined, path: NodePath, hiddenRows: number): Block {
  const scrolled = new Block(flexStyle({ ...COLUMN, flexShrink: 0 }), { kind: 'scrolled' }, box ? [box] : [])
  const window = new Block(flexStyle({ ...COLUMN, flexGrow: 1 }), { kind: 'window', path }, [scrolled])
  if (!box || hiddenRows === 0) return group(COLUMN, [window])
  const counter = leaf({ kind: 'counter', measure: () => [counterText(0, hiddenRows).length, 1] })
  const paddingLeft = box.style.inset[X].start - box.style.border
  return group(COLUMN, [window, group({ ...COLUMN, flexShrink: 0, paddingLeft }, [counter])])
}

const holdsWindow = (holder: Block): boolean => holder.content.kind === 'window' || holder.children.some(holdsWindow)

/** Lets a block that holds the scrolling Box fill the body, and keeps what is stacked in it at its own height. */
export function aroundScrollBox(around: Block): Block {
  const { size, minSize, mainAxis } = around.style
  around.style = {
    ...around.style,
    isAbsolute: false,
    wrap: 'nowrap',
    size: [size[X], undefined],
    minSize: [minSize[X], undefined],
  }
  for (const child of around.children) {
    const [width, height] = child.style.size
    const isHolder = holdsWindow(child)
    child.style = { ...child.style, size: [width, typeof height === 'string' ? undefined : height] }
    if (mainAxis === Y) child.style.grow = child.style.shrink = isHolder ? 1 : 0
    else if (isHolder) child.style.alignSelf = 'stretch'
  }
  return around
}
