import type { PropsWithChildren, ReactNode } from 'react'
import { plainText } from '../../../engine/protocol/limits.ts'
import type { TextNode, TextProps } from '../../../engine/protocol/tree.ts'
import { BOX_OR_BLOCK } from '../art-row.ts'
import { classNames } from '../class-names.ts'
import type { ElementProps, Scope } from '../scope.ts'
import { flowOf, textStyle } from '../text-style.ts'

const GRAPHEMES = new Intl.Segmenter('en')

function litProps({ node: { props = {}, hover }, path, scope }: ElementProps<TextNode>): TextProps {
  if (!hover || !scope.lit.has(path)) return props
  return { ...props, ...hover, weight: hover.bold ? 'semibold' : props.weight }
}

export const insideText = (element: ElementProps<TextNode>): Scope => ({
  ...element.scope,
  isArt: false,
  color: litProps(element).color ?? element.scope.color,
})

/** CSS cuts only at an edge, so each half is cut at the edge that faces the other. */
function halves(words: string): ReactNode {
  const graphemes = Array.from(GRAPHEMES.segment(words), ({ segment }) => segment)
  const middle = Math.ceil(graphemes.length / 2)
  return (
    <>
      <span className="el-head">{graphemes.slice(0, middle).join('')}</span>
      <span className="el-tail">
        <bdi>{graphemes.slice(middle).join('')}</bdi>
      </span>
    </>
  )
}

export function Text({ children, ...element }: PropsWithChildren<ElementProps<TextNode>>): ReactNode {
  const { node, path, scope } = element
  const props = litProps(element)
  const words = plainText(node)
  const { flow: asked, maxLines } = flowOf(props, words, scope)
  const isPlainLine = !words.includes('\n') && node.children?.every(child => typeof child === 'string')
  const flow = asked === 'cut-middle' && !isPlainLine ? 'cut-end' : asked
  const isArt = scope.profile.detectsArt && (scope.isArt || (words.includes('\n') && BOX_OR_BLOCK.test(words)))
  return (
    <span
      data-path={path}
      dir={props.dir}
      style={{ ...textStyle(props, scope), WebkitLineClamp: maxLines }}
      className={classNames('el-text', flow, maxLines !== undefined && 'clamps', (props.mono || isArt) && 'is-mono')}
    >
      {flow === 'cut-middle' ? halves(words) : flow === 'cut-start' ? <bdi>{children}</bdi> : children}
    </span>
  )
}
