import type { Component } from '../../protocol/component.ts'
import type { Surface } from '../../protocol/surface.ts'
import type { Tree } from '../../protocol/tree.ts'
import {
  box,
  column,
  dim,
  listOf,
  markdown,
  marked,
  named,
  numberOf,
  ONE_LINE,
  type Props,
  recordOf,
  shortened,
  stringOf,
  text,
} from './stand-in-parts.ts'
import { subjectOf, toolGroup, toolResult, toolUse, under } from './tool-stand-ins.ts'

type StandIn = (props: Props, surface: Surface) => Tree | undefined

function duration(ms: number): string {
  const seconds = Math.floor(ms / 1000)
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`
}

const choices = (labels: string[], surface: Surface): Tree[] =>
  labels.map((label, index) => {
    if (surface !== 'terminal') return marked(index === 0 ? '◉' : '○', { color: 'suggestion' }, text({}, label))
    return marked(index === 0 ? '❯' : ' ', { color: 'suggestion' }, text({}, `${index + 1}. ${label}`))
  })

function question(value: unknown, surface: Surface): Tree {
  const { question: words, options } = recordOf(value)
  const labels = listOf(options).map(option => stringOf(recordOf(option).label))
  return column(text({ weight: 'semibold' }, stringOf(words)), ...choices(labels, surface))
}

const userMessage: StandIn = (props, surface) => {
  const words = text({}, stringOf(props.text))
  const backgroundColor = 'userMessageBackground'
  if (surface === 'terminal') return box({ backgroundColor }, marked('❯', { dimColor: true }, words))
  if (surface === 'vscode') return box({ backgroundColor, borderStyle: 'round' }, words)
  return box({ justifyContent: 'flex-end' }, box({ backgroundColor, borderStyle: 'round' }, words))
}

const spinner: StandIn = (props, surface) => {
  const words = stringOf(props.message) || stringOf(props.word)
  const suffix = words.endsWith('…') ? '' : stringOf(props.suffix ?? '…')
  return marked(
    '✻',
    { color: 'claude' },
    text({ color: surface === 'terminal' ? 'claude' : 'inactive' }, words + suffix),
  )
}

const agentRow: StandIn = props => {
  if (props.isHidden || props.body === '') return undefined
  if (typeof props.body === 'string') return text({ wrap: 'truncate' }, stringOf(props.body))
  const tokens = ` · ${(numberOf(props.tokenCount) / 1000).toFixed(1)}k tokens`
  const words = text({ dimColor: true, ...ONE_LINE }, ` ${stringOf(props.label)}${tokens}`)
  return box({}, named(stringOf(props.name) || stringOf(props.type)), words)
}

/** The sites left out have nothing of the engine's own: they are empty until a hook draws. */
const STAND_INS: Partial<Record<Component, StandIn>> = {
  AgentRow: agentRow,
  Ask: (props, surface) =>
    box(
      { flexDirection: 'column', borderStyle: 'round', borderColor: 'permission', paddingX: 1 },
      text({ weight: 'semibold', color: 'permission' }, `Allow ${stringOf(props.tool)}?`),
      text({}, subjectOf(props.input)),
      dim(stringOf(props.reason)),
      ...choices(['Yes', 'No'], surface),
    ),
  AskUserQuestion: (props, surface) =>
    box({ flexDirection: 'column', gap: 1 }, ...listOf(props.questions).map(value => question(value, surface))),
  AssistantMessage: (props, surface) => {
    const body = markdown(stringOf(props.text))
    if (surface === 'desktop' || surface === 'mobile') return body
    return marked(props.isFirstOfReply ? '●' : ' ', { dimColor: surface === 'vscode' }, body)
  },
  CodeBlock: props => ({
    type: 'Code',
    props: { source: shortened(stringOf(props.source)), language: stringOf(props.language) },
  }),
  CommandOutput: (props, surface) => {
    const output = stringOf(props.text)
    return under(surface, props.isErrored ? text({ color: 'error' }, output) : markdown(output, true))
  },
  CommandRow: props => text({}, `/${stringOf(props.name)}`),
  InfoNotice: props => dim([stringOf(props.text), stringOf(props.command)].filter(Boolean).join(' · ')),
  Placeholder: props => dim(stringOf(props.text)),
  PromptHint: (props, surface) => {
    const tail = surface === 'terminal' ? stringOf(props.tail) : ''
    return dim([stringOf(props.hint), tail].filter(Boolean).join(' '))
  },
  SessionMode: props => dim(listOf(props.modes).map(stringOf).join(' & ')),
  Spinner: spinner,
  StatusLine: props => dim(stringOf(props.text)),
  ToolGroup: toolGroup,
  ToolProgress: props => box({ paddingLeft: 5 }, dim(stringOf(props.hint))),
  ToolResult: toolResult,
  ToolUse: toolUse,
  TurnDuration: props => dim(`✻ ${stringOf(props.word)} for ${duration(numberOf(props.durationMs))}`),
  UserMessage: userMessage,
  Welcome: props =>
    box(
      { gap: 2, paddingLeft: 1 },
      text({ color: 'claude' }, '╭───╮\n│ ✻ │\n╰───╯'),
      column(
        text({}, text({ weight: 'semibold' }, 'Claude Code'), text({ dimColor: true }, ` v${stringOf(props.version)}`)),
        dim([stringOf(props.model), stringOf(props.plan)].filter(Boolean).join(' · ')),
        dim(stringOf(props.cwd)),
      ),
    ),
}

/** Our own likeness of what Claude Code draws for these props: the `children` of an `engine` node. */
export const standIn = (component: Component, props: Props, surface: Surface): Tree | undefined =>
  STAND_INS[component]?.(props, surface)
