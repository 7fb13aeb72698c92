import type { Entry, Message } from '../../transcript/entry.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asNumber, textOf } from '../../transcript/fields.ts'

/** Claude Code gives a mod no more rows than this. */
const MAX_ROWS = 4096
/** Keeps a replay's memory bounded, however large its tool results are. */
const MAX_CHARACTERS = 8 * 2 ** 20

type Row = { role: 'user' | 'assistant'; text: string; toolUses: Fields[]; toolResults?: Fields[] }
type Kept = { uuid: string; message: Message; saved: string; row?: Row; isCompacted?: boolean }

/** One loop's past, in the forms that `$.session.messages` has. */
export class History {
  /** What `$.session.turns()` counts: every user row with text, notes and commands too. */
  userTexts = 0
  messageCount = 0
  #kept: Kept[] = []
  #characters = 0
  #openCalls = new Map<unknown, Fields>()

  add(entry: Pick<Entry, 'uuid' | 'message' | 'saved'> & Partial<Pick<Entry<'results'>, 'outcomes'>>): void {
    const { uuid, message, saved } = entry
    const isRow = (message.type === 'user' || message.type === 'assistant') && !message.isMeta
    const row = isRow ? this.#toRow(message, entry.outcomes) : undefined
    if (row?.role === 'user' && row.text !== '') this.userTexts++
    this.messageCount++
    this.#kept.push({ uuid, message, saved, row })
    this.#characters += saved.length
    while (this.#kept.length > MAX_ROWS * 2 || (this.#characters > MAX_CHARACTERS && this.#kept.length > 1)) {
      this.#characters -= this.#kept.shift()?.saved.length ?? 0
    }
  }

  #toRow({ role = 'user', content }: Message, outcomes: Entry<'results'>['outcomes'] | undefined): Row {
    const toolUses = content
      .filter(({ type }) => type === 'tool_use')
      .map(({ id, name, input }): Fields => ({ tool_use_id: id, tool: name, input }))
    for (const use of toolUses) this.#openCalls.set(use.tool_use_id, use)
    const toolResults = outcomes?.map(({ id, text, isError, result }) => {
      const use = this.#openCalls.get(id) ?? {}
      const stored = result === undefined ? {} : { result }
      const { agentId } = use.tool === 'Agent' ? fieldsOf(result) : {}
      Object.assign(use, stored, { text }, isError && { isError }, agentId !== undefined && { agentId })
      this.#openCalls.delete(id)
      return { tool_use_id: id, text, isError, ...stored }
    })
    return { role, text: textOf(content), toolUses, ...(toolResults && { toolResults }) }
  }

  /** The summary goes ahead of the rows that the compaction kept. The rows before it stay listed, but not for the model. */
  compact(summaryUuid: string | undefined, preserved: unknown[]): void {
    this.#openCalls.clear()
    const summary = this.#kept.find(({ uuid }) => uuid === summaryUuid)
    const rest = this.#kept.filter(kept => kept !== summary)
    const first = rest.findIndex(({ uuid }) => preserved.includes(uuid))
    const before = first < 0 ? rest : rest.slice(0, first)
    for (const kept of before) kept.isCompacted = true
    this.#kept = [...before, ...(summary ? [summary] : []), ...rest.slice(before.length)]
    this.messageCount = this.#kept.length - before.length
  }

  clear(): void {
    this.#kept = []
    this.userTexts = this.messageCount = this.#characters = 0
  }

  /** The rows that the model still reads, as `session.compact` gives them. */
  handles(only?: unknown[]): Fields[] {
    return this.#kept
      .filter(({ row, uuid, isCompacted }) => row && !isCompacted && (only?.includes(uuid) ?? true))
      .map(({ row, uuid }) => ({ ...row, handle: uuid }))
  }

  savedText(): string {
    return this.#kept.map(({ saved }) => saved && `${saved}\n`).join('')
  }

  messages({ as, last, after, name, id }: Fields): unknown {
    const count = Math.min(asNumber(last) ?? MAX_ROWS, MAX_ROWS)
    if (id !== undefined) return this.handles()
    if (as === 'api') return this.#apiMessages().slice(-count)
    const anchor = after === undefined ? -1 : this.#kept.findIndex(({ uuid }) => uuid === after)
    if (after !== undefined && anchor < 0) return { deny: `no row ${String(after)} is in the conversation` }
    const hasIds = last !== undefined || after !== undefined
    const rows = this.#kept.slice(anchor + 1).flatMap(({ row, uuid, message }): Fields[] => {
      if (name === undefined) return row ? [hasIds ? { ...row, uuid } : row] : []
      const { data } = message as Fields
      return message.name === name
        ? [{ role: 'user', text: textOf(message.content), toolUses: [], uuid, name, data }]
        : []
    })
    return rows.slice(-count)
  }

  #apiMessages(): Fields[] {
    const merged: { role: string; content: Fields[] }[] = []
    for (const { message, isCompacted } of this.#kept) {
      if (isCompacted || !message.role || message.content.length === 0) continue
      if (merged.at(-1)?.role !== message.role) merged.push({ role: message.role, content: [] })
      merged.at(-1)?.content.push(...message.content)
    }
    return merged
  }
}
