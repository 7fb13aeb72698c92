import type { NodePath } from '../../../engine/protocol/node-path.ts'

function linesOf(element: Element): number {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  let lines = 0
  let bottom = -Infinity
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    range.selectNodeContents(node)
    for (const piece of range.getClientRects()) {
      if (piece.width === 0 || (piece.top + piece.bottom) / 2 < bottom) continue
      lines++
      bottom = piece.bottom
    }
  }
  return lines
}

/** The lines with words on them that each Text under `root` takes. Its box may be taller, where a row stretches it. */
export const countLines = (root: Element): Record<NodePath, number> =>
  Object.fromEntries(
    Array.from(root.querySelectorAll('.el-text[data-path]'), text => [text.getAttribute('data-path'), linesOf(text)]),
  )
