import { Tokenizer, type Tokens } from 'marked'
import { type MarkdownToken, parseMarkdown, plainParagraph } from '../../shared/parse-markdown.ts'

/** Text with none of this is not parsed, so its indents and backslashes stay. */
const SYNTAX = /[#*`|[>\-_~]|\n\n|^ {0,3}(\+|\d+[.)])\s|^ {0,3}=+ *$|:\/\/|www\./m
const CODE_SPAN = /(?<!`)(`+)[^`\n]+\1(?!`)/g
const BARE_PIPE = /(?<!\\)\|/g

const cellsOf = (row: string): string[] => row.trim().replace(/^\|/, '').split(BARE_PIPE)

/** Where the terminal's Markdown is not GitHub's. */
class TerminalTokenizer extends Tokenizer {
  override del(): undefined {
    return undefined
  }

  override def(): undefined {
    return undefined
  }

  /** A pipe in a code span parts no cells, and a table that would lose a cell stays text. */
  override table(source: string): Tokens.Table | undefined {
    const raw = this.rules.block.table.exec(source)?.[0]
    if (raw === undefined) return undefined
    const escaped = raw.replace(CODE_SPAN, span => span.replace(BARE_PIPE, '\\|'))
    const table = super.table(escaped)
    if (!table) return undefined
    const losesCell = (row: string): boolean => cellsOf(row).slice(table.header.length).join('').trim() !== ''
    return escaped.split('\n').some(losesCell) ? undefined : { ...table, raw }
  }
}

export const terminalTokens = (text: string): MarkdownToken[] =>
  SYNTAX.test(text) ? parseMarkdown(text, new TerminalTokenizer()) : plainParagraph(text)
