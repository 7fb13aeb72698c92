import type { Fields } from '../../transcript/fields.ts'
import { type Answers, asValues } from '../setting.ts'

const pick =
  (...names: string[]) =>
  (input: Fields): Fields =>
    Object.fromEntries(names.filter(name => input[name] !== undefined).map(name => [name, input[name]]))

const nothing = (): undefined => undefined

/** Events whose result follows from their input, when no hook has anything to add. */
export const PLAIN_ANSWERS: Answers = {
  ...asValues({
    'audio.play': nothing,
    'audio.speak': () => ({ via: 'system' }),
    'session.waitUntil': nothing,
    'prompt.read': () => ({ text: '', cursor: 0 }),
    'prompt.paint': () => ({ isPainted: false, text: '', cursor: 0 }),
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
  'prompt.compose': () => ({ sections: [] }),
  'prompt.context': pick('blocks', 'instructionFiles'),
  'prompt.edit': pick('text', 'cursor'),
  'prompt.fill': () => ({ isFilled: true }),
  'prompt.media': () => ({ deny: 'no prompt has an attachment' }),
  'prompt.section': pick('text'),
  'prompt.submit': pick('text', 'context', 'origin'),
  'prompt.suggest': () => ({ isShown: true }),
  'session.append': pick('message', 'uuid'),
  'session.attach': pick('surface'),
  'session.compact': () => ({ skip: 'only a recorded compaction is replayed' }),
  'session.detach': pick('surface'),
  'session.end': pick('sessionId'),
  'session.load': () => ({ skip: 'no other session is saved' }),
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
