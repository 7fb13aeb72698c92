import type { Fields } from '../../protocol/fields.ts'
import { ENGINE } from '../setting.ts'
import { BUILT_IN_TOOLS } from './registry.ts'
import type { Parts } from './parts.ts'

type Raised = [event: string, input: Fields]

const SECTIONS = ['session_guidance', 'memory', 'env_info_simple'].map((name): Raised => [
  'prompt.section',
  { name, text: '' },
])
const CONTEXT: Raised = ['prompt.context', { blocks: [], instructionFiles: [] }]
const OFFERS = BUILT_IN_TOOLS.map((tool): Raised => ['tool.offer', { tool, provider: ENGINE, for: 'list' }])

function composition({ conversation, setting }: Parts): Raised {
  const { model } = conversation.ledger
  const [tools, surfaces] = [BUILT_IN_TOOLS, [setting.options.surface]]
  return ['prompt.compose', { model, promptModel: model, tools, outputStyle: null, traits: [], surfaces }]
}

/** Lets mods add to the system prompt and the context. Claude Code's own text is not imitated. */
export async function composeRequest(parts: Parts): Promise<void> {
  const once = parts.conversation.turn > 1 ? [] : [...SECTIONS, CONTEXT]
  for (const raised of [composition(parts), ...once]) await parts.raiser.play(...raised)
}

/** A hosted session builds a request before it knows that a line is a command, and keeps most of the first. */
export async function composeForCommand(parts: Parts): Promise<void> {
  const { raiser, conversation } = parts
  const isFirst = conversation.turn === 0 && !conversation.hasComposed
  conversation.hasComposed = true
  const all = isFirst ? [...OFFERS, CONTEXT, composition(parts), ...SECTIONS] : [composition(parts)]
  for (const raised of all.filter(([event]) => raiser.hears(event))) await raiser.raise(...raised)
}
