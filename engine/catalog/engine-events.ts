import { type Fields, fieldsOf } from '../protocol/fields.ts'
import { decorations } from './decorations.ts'
import type { EventRow } from './event-row.ts'
import * as is from './value-rules.ts'

const cannotRefuse = true
const texts = is.optional(is.listOf(is.string))
const decision = { decision: is.oneOf('allow', 'ask', 'deny'), reason: is.optional(is.string) }
const toolAnswer = { answer: { result: is.anything, context: texts }, refusal: 'deny' as const }
const toolQuestion = { pins: 'tool input', keeps: 'tool_use_id agentId', answer: decision }
const hasText = { text: is.string }
const control = 'plugin element component requestId surface'
const fromClient = 'surface component requestId element module'
const move = { answer: { deny: is.optional(is.string) }, isFinal: true as const }
const always = (): boolean => true
const isTyped = ({ origin }: Fields): boolean => ['composer', 'sdk', 'bridge'].includes(String(fieldsOf(origin).kind))
const suggestion = is.shaped({
  text: is.filledString,
  label: is.optional(is.string),
  description: is.optional(is.string),
})
export const configValue = is.either<boolean | string | number | string[]>(
  'a boolean, a string, a number or a list of strings',
  is.boolean,
  is.string,
  is.finiteNumber,
  is.listOf(is.string),
)
const blocks = { blocks: is.listOf(is.shaped({ name: is.string, text: is.string })) }
const messages = is.listOf(is.anything, { least: 1 })
const exitCode = is.wholeNumberFrom(0, 255)

/** The events that the engine raises, as measured on Claude Code with each field changed and left out in turn. */
export const ENGINE_EVENTS = {
  'tool.call': { pins: 'tool tool_use_id', keeps: 'agentId', ...toolAnswer, holdsTurn: true },
  'tool.run': { pins: 'tool tool_use_id', keeps: 'agentId', ...toolAnswer, isHeardByName: true },
  'tool.check': toolQuestion,
  'tool.judge': toolQuestion,
  'tool.describe': {
    pins: 'tool',
    keeps: 'provider',
    needs: { description: is.string },
    answer: { description: is.string },
    cannotRefuse,
  },
  'tool.offer': { pins: 'tool', keeps: 'for provider agentId', answer: { isOffered: is.boolean } },

  'ui.render': {
    pins: 'surface component requestId',
    keeps: 'plugin viewport',
    needs: { props: is.record },
    cannotRefuse,
    owner: 'site',
    heldMs: 30_000,
  },
  'ui.resolve': { pins: 'surface component', cannotRefuse, isNotInKit: true },
  'ui.press': { pins: control, answer: { element: is.string }, cannotRefuse, owner: 'control', isPersons: always },
  'ui.input': {
    pins: `${control} kind`,
    needs: { value: is.string },
    answer: { element: is.string, value: is.string },
    cannotRefuse,
    owner: 'control',
    isPersons: always,
  },
  'ui.select': {
    pins: control,
    needs: { value: is.string },
    answer: { element: is.string, value: is.string },
    cannotRefuse,
    owner: 'control',
    isPersons: always,
  },
  'ui.message': { keeps: fromClient, cannotRefuse, isNotInKit: true },
  'ui.fault': { keeps: `${fromClient} phase reason`, cannotRefuse, isNotInKit: true },
  'ui.pointer': { cannotRefuse, isNotInKit: true },
  'ui.scroll': {
    keeps: 'component requestId by bodyRows contentRows origin pointer',
    needs: { offset: is.finiteNumber },
    ...move,
    owner: 'site',
    isPersons: ({ origin }) => fieldsOf(origin).kind === 'person',
  },
  'ui.focus': { keeps: 'component requestId plugin origin', ...move, owner: 'control' },
  'ui.key': {
    keeps: 'key ctrl shift meta component requestId plugin',
    cannotRefuse,
    owner: 'control',
    isPersons: always,
    budgetMs: 50,
    isCutShort: true,
    canBeTaken: true,
    isHeardByName: true,
    isNotInKit: true,
  },
  'ui.tip': { cannotRefuse },
  'ui.offer': { keeps: 'kind id', answer: { isShown: is.boolean }, cannotRefuse },

  'agent.offer': {
    pins: 'agent source',
    keeps: 'provider',
    needs: { description: is.string },
    answer: { isOffered: is.boolean },
  },
  'agent.spawn': {
    pins: 'tool_use_id parentModel fork',
    keeps: 'provider',
    needs: { prompt: is.string, description: is.string, subagentType: is.string, background: is.boolean },
    answer: { model: is.string },
    refusal: 'deny',
  },
  'agent.report': { pins: 'agentId subagentType', needs: hasText, answer: hasText, refusal: 'consumed' },

  'prompt.submit': {
    pins: 'wait origin',
    needs: hasText,
    answer: { text: is.string, context: texts },
    refusal: 'drop',
    isFinal: true,
    holdsTurn: true,
    isPersons: isTyped,
  },
  'prompt.fill': {
    keeps: 'origin',
    needs: { text: is.string, mode: is.optional(is.oneOf('replace', 'append', 'insert')) },
    answer: { isFilled: is.boolean },
    cannotRefuse,
  },
  'prompt.suggest': { keeps: 'origin', needs: hasText, answer: { isShown: is.boolean }, cannotRefuse },
  'prompt.edit': {
    keeps: 'origin',
    answer: { text: is.string, cursor: is.count, decorations: is.optional(decorations) },
    cannotRefuse,
    budgetMs: 50,
  },
  'prompt.change': { cannotRefuse },
  'prompt.autocomplete': { answer: { suggestions: is.listOf(suggestion) }, cannotRefuse },
  'prompt.section': {
    pins: 'name',
    needs: { text: is.nullable(is.string) },
    answer: { text: is.nullable(is.string) },
    cannotRefuse,
  },
  'prompt.context': { needs: blocks, answer: blocks, cannotRefuse },
  'prompt.compose': {
    pins: 'outputStyle',
    keeps: 'model',
    needs: { promptModel: is.string, surfaces: is.list, tools: is.list, traits: is.list },
    answer: {
      sections: is.listOf(is.shaped({ id: is.string, text: is.string, scope: is.oneOf('shared', 'session') })),
    },
    cannotRefuse,
  },
  'prompt.attachment': {
    pins: 'type',
    keeps: 'origin',
    needs: hasText,
    answer: { text: is.nullable(is.string) },
    cannotRefuse,
  },
  'prompt.mention': {
    keeps: 'mention',
    needs: { path: is.string },
    answer: { type: is.nullable(is.string) },
    refusal: 'deny',
  },

  'command.run': {
    pins: 'command origin',
    keeps: 'presentation',
    needs: { args: is.string },
    answer: {
      text: is.optional(is.string),
      context: is.optional(is.listOf(is.filledString)),
      exitCode: is.optional(exitCode),
    },

    // Claude Code reads the fields off whatever it is given here, so a bare string is an answer with no text.
    otherAnswer: answer => answer !== null,
    holdsTurn: true,
    isPersons: isTyped,
  },
  'command.describe': {
    pins: 'command immediate',
    keeps: 'provider',
    needs: { description: is.string, isHidden: is.boolean },
    answer: { description: is.string, isHidden: is.boolean },
    cannotRefuse,
  },
  'config.set': {
    pins: 'key',
    keeps: 'previous provider origin',
    needs: { value: configValue },
    answer: { value: configValue },
    refusal: 'deny',
  },
  'config.describe': {
    pins: 'key',
    keeps: 'provider',
    needs: { label: is.words, isHidden: is.boolean },
    answer: { label: is.words, isHidden: is.boolean },
    cannotRefuse,
  },
  'skill.prompt': { pins: 'skill', needs: hasText, answer: hasText, cannotRefuse },
  'attribution.text': { pins: 'kind', needs: hasText, answer: hasText, cannotRefuse },

  'vcs.detect': { cannotRefuse, otherAnswer: answer => answer === null, pins: 'path' },
  'vcs.diff': { cannotRefuse },
  'vcs.isolate': {},
  'vcs.list': { cannotRefuse, otherAnswer: Array.isArray, pins: 'path' },
  'vcs.status': {},
  'vcs.release': {},

  'session.start': { needs: { cwd: is.string }, answer: { cwd: is.string }, cannotRefuse },
  'session.receive': { pins: 'origin', keeps: 'event agentId', needs: hasText, answer: hasText, refusal: 'consumed' },
  'session.append': {
    keeps: 'door origin uuid agentId',
    answer: { message: is.record, uuid: is.string },
    refusal: 'deny',
  },
  'session.send': { pins: 'origin', needs: { to: is.string, text: is.string }, answer: { isDelivered: is.boolean } },
  'session.compact': { keeps: 'trigger', needs: { messages }, answer: { messages }, refusal: 'skip' },
  'session.load': { answer: { id: is.string }, refusal: 'skip' },
  'session.attach': { pins: 'surface clientId', answer: { clientId: is.string }, cannotRefuse },
  'session.detach': { pins: 'surface clientId reason', answer: { clientId: is.string }, cannotRefuse },
  'session.measure': { pins: 'context rateLimits changed', answer: { changed: is.list }, cannotRefuse },
  'session.stop': { pins: 'isTurnRunning', keeps: 'source', answer: { isTurnRunning: is.boolean }, cannotRefuse },
  'session.state': { pins: 'status', answer: { status: is.string }, cannotRefuse },
  'session.end': {
    pins: 'reason sessionId resume',
    answer: { sessionId: is.string },
    cannotRefuse,
    budgetMs: 1500,
    isCutShort: true,
  },

  'turn.start': { keeps: 'agentId', needs: { turnId: is.string }, answer: { turnId: is.string }, cannotRefuse },
  'turn.step': {
    pins: 'turnId index messageCount',
    keeps: 'agentId',
    answer: { turnId: is.string, index: is.finiteNumber, answer: is.string, toolUses: is.list },
    cannotRefuse,
    chunkTag: 'kind',
  },
  'turn.complete': { keeps: 'agentId', needs: { answer: is.string }, answer: hasText, cannotRefuse },

  'plugin.register': { answer: { allow: is.onlyTrue }, refusal: 'refuse', isNotInKit: true },
  'engine.create': { cannotRefuse, isNotInKit: true },
} as const satisfies Record<string, EventRow>

export const CLASSIC_EVENTS = `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged
  InstructionsLoaded Interrupt MessageDisplay Notification PermissionDenied PermissionRequest PostCompact PostModelSwitch
  PostToolBatch PostToolUse PostToolUseFailure PreCompact PreModelSwitch PreSkillShellCommand PreToolUse SessionEnd
  SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
  UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`.split(/\s+/)

const note = is.optional(is.string)

export const CLASSIC_ROW = {
  keeps: 'hook_event_name',
  answer: { block: note, stopReason: note, sessionTitle: note, deny: note, ask: note, additionalContext: texts },
} satisfies EventRow
