import type { InlineInput, InlineTest } from '../protocol/inline-test.ts'

const CALL_FIELDS = ['tool', 'command', 'content', 'old', 'offset', 'limit', 'toolInput', 'output', 'error'] as const

export const isDrawing = ({ expect }: Pick<InlineTest, 'expect'>): boolean => expect === 'draws' || expect === 'refused'

/** Beside a prompt, a file is only something for the mod to find. */
export const describesCall = (input: InlineInput): boolean =>
  CALL_FIELDS.some(field => input[field] !== undefined) || (input.file !== undefined && input.prompt === undefined)

/** The event that an input stands for. `transcript` is whichever of a conversation's the mod hooks last. */
export function subjectOf(input: InlineInput): string | undefined {
  if (input.event !== undefined) return input.event
  if (describesCall(input)) return 'tool.call'
  if (input.prompt !== undefined) return 'prompt.submit'
  return (input.transcript ?? input.tasks) === undefined ? undefined : 'transcript'
}
