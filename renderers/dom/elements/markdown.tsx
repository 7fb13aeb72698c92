import { createElement, Fragment, type MouseEvent, type ReactNode, useMemo } from 'react'
import type { MarkdownNode } from '../../../engine/protocol/tree.ts'
import { innerTokens, type MarkdownToken, parseMarkdown, type Tokens } from '../../shared/parse-markdown.ts'
import { classNames } from '../class-names.ts'
import type { ElementProps } from '../scope.ts'
import { Code } from './code.tsx'
import { NEW_TAB, parseUrl } from './link.tsx'

/** Gives the press for a link that the mod answers itself. */
type PressFor = (href: string) => (() => void) | undefined

const PLAIN_TAGS = { paragraph: 'p', blockquote: 'blockquote', strong: 'strong', em: 'em', del: 'del' } as const
const LINK_SCHEMES = new Set(['https:', 'http:', 'file:'])
/** Deeper nesting is drawn as written: a browser's layout gives up on very deep elements. */
const DEEPEST = 40

const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|\w{2,32});/gi
const decodeEntities = (text: string): string =>
  text.replace(ENTITY, entity => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent)

function link(href: string, words: ReactNode, pressFor: PressFor): ReactNode {
  const url = parseUrl(href)
  if (!url || !LINK_SCHEMES.has(url.protocol)) return words
  const press = pressFor(href)
  const onClick = (event: MouseEvent): void => {
    if (press || url.protocol === 'file:') event.preventDefault()
    press?.()
  }
  return (
    <a {...NEW_TAB} data-control className="el-link" href={url.href} onClick={onClick}>
      {words}
    </a>
  )
}

function table({ header, rows }: Tokens.Table, inside: (parent: object) => ReactNode): ReactNode {
  const row = (cells: Tokens.TableCell[], key: number): ReactNode => (
    <tr key={key}>
      {cells.map((cell, index) =>
        createElement(
          cell.header && cell.text ? 'th' : 'td',
          { key: index, style: { textAlign: cell.align ?? 'start' } },
          inside(cell),
        ),
      )}
    </tr>
  )
  return (
    <table>
      <thead>{row(header, 0)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  )
}

/** Every token becomes an element or a string. No markup is ever parsed, and no picture is ever fetched. */
function drawToken(token: MarkdownToken, pressFor: PressFor, depth: number): ReactNode {
  if (depth > DEEPEST) return token.raw
  const inside = (parent: object): ReactNode => drawTokens(innerTokens(parent), pressFor, depth + 1)
  switch (token.type) {
    case 'paragraph':
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return createElement(PLAIN_TAGS[token.type], null, inside(token))
    case 'heading':
      // A mod's headings are no part of the page's outline.
      return <p className={`el-heading level-${token.depth}`}>{inside(token)}</p>
    case 'list': {
      const items = token.items.map((item, index) => (
        <li key={index} data-task={item.task ? (item.checked ? '☑' : '☐') : undefined}>
          {inside(item)}
        </li>
      ))
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>
    }
    case 'table':
      return table(token, inside)
    case 'code':
      return <Code source={token.text} language={token.lang?.split(/\s/)[0]} />
    case 'codespan':
      return <code className="el-codespan">{token.text}</code>
    case 'link':
      return link(token.href, inside(token), pressFor)
    case 'image':
      return link(token.href, token.text || token.href, pressFor)
    case 'html':
      return token.block ? <p>{token.text.trimEnd()}</p> : token.text
    case 'text':
      return token.tokens ? inside(token) : decodeEntities(token.text)
    case 'escape':
      return token.text
    case 'br':
      return <br />
    case 'hr':
      return <hr />
    case 'list_item':
    case 'space':
    case 'def':
      return null
  }
}

const drawTokens = (tokens: MarkdownToken[], pressFor: PressFor, depth: number): ReactNode =>
  tokens.map((token, index) => <Fragment key={index}>{drawToken(token, pressFor, depth)}</Fragment>)

export function Markdown({ node, path, scope: { send, site } }: ElementProps<MarkdownNode>): ReactNode {
  const { text, dimColor, pressableLinks } = node.props
  const tokens = useMemo(() => parseMarkdown(text), [text])
  const pressFor: PressFor = href =>
    node.press && (pressableLinks?.includes(href) ?? true) ? () => send({ type: 'press', site, path, href }) : undefined
  return (
    <div data-path={path} className={classNames('el-markdown', dimColor && 'is-dim')}>
      {drawTokens(tokens, pressFor, 0)}
    </div>
  )
}
