import type { Fields } from '../../protocol/fields.ts'
import { type Answers, asValues } from '../setting.ts'

const pick =
  (...names: string[]) =>
  (input: Fields): Fields =>
    Object.fromEntries(names.filter(name => input[name] !== undefined).map(name => [name, input[name]]))

/** A stand-in, with one section of each scope. */
const SYSTEM_PROMPT = [
  { id: 'lean_body', text: 'You help with software projects.', scope: 'shared' },
  { id: 'env_info_simple', text: '# Environment', scope: 'session' },
]

const nothing = (): undefined => undefined

/** Events whose result follows from their input, when no hook has anything to add. */
export const PLAIN_ANSWERS: Answers = {
  ...asValues({
    'audio.play': nothing,
    'audio.speak': () => ({ via: 'system' }),
    'session.waitUntil': nothing,
    'prompt.read': () => ({ text: '', cursor: 0 }),
  }),
  'agent.offer': () => ({ isOffered: true }),
  'agent.report': ({ text }) => ({ text, review: 'off' }),
  'attribution.text': pick('text'),
  'command.describe': pick('description', 'argumentHint', 'isHidden'),
  'command.run': () => ({ ref: 1 }),
  'config.describe': pick('label', 'description', 'isHidden'),
  'prompt.attachment': pick('text'),
  'prompt.autocomplete': () => ({ suggestions: [] }),
  'prompt.change': pick('text'),
  'prompt.compose': () => ({ sections: SYSTEM_PROMPT }),
  'prompt.context': pick('blocks', 'instructionFiles'),
  'prompt.edit': pick('text', 'cursor'),
  'prompt.media': () => ({ deny: 'no prompt has an attachment' }),
  'prompt.section': pick('text'),
  'prompt.submit': pick('text', 'context', 'origin'),
  'session.append': pick('message', 'uuid'),
  'session.attach': pick('clientId'),
  'session.compact': () => ({ skip: 'only a recorded compaction is replayed' }),
  'session.detach': pick('clientId'),
  'session.end': pick('sessionId'),
  'session.load': () => ({ skip: 'the conversation of a story is not replaced' }),
  'session.measure': pick('changed'),
  'session.receive': pick('text'),
  'session.send': () => ({ isDelivered: false, reason: 'no other session is running' }),
  'session.start': pick('cwd'),
  'session.state': pick('status'),
  'session.stop': pick('isTurnRunning'),
  'skill.prompt': pick('text'),
  'tool.check': () => ({ decision: 'allow' }),
  'tool.describe': pick('description'),
  'tool.judge': () => ({ decision: 'allow' }),
  'tool.offer': () => ({ isOffered: true }),
  'turn.complete': ({ answer, usage }) => ({ text: answer, ...(usage !== undefined && { usage }) }),
  'turn.start': pick('turnId'),
  'turn.step': ({ turnId, index }) => ({
    turnId,
    index,
    answer: '',
    toolUses: [],
    stopReason: 'end_turn',
    usage: null,
  }),
}
