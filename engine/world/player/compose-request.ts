import { BUILT_IN_TOOLS } from './registry.ts'
import type { Parts } from './parts.ts'

const SECTIONS = ['session_guidance', 'memory', 'env_info_simple']

/** Lets mods add to the system prompt and the context. Claude Code's own text is not imitated. */
export async function composeRequest({ raiser, conversation, setting }: Parts): Promise<void> {
  const { model } = conversation.ledger
  const [tools, surfaces] = [BUILT_IN_TOOLS, [setting.options.surface]]
  await raiser.play('prompt.compose', { model, promptModel: model, tools, outputStyle: null, traits: [], surfaces })
  if (conversation.turn > 1) return
  for (const name of SECTIONS) await raiser.play('prompt.section', { name, text: '' })
  await raiser.play('prompt.context', { blocks: [], instructionFiles: [] })
}
