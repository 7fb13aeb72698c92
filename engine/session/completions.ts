import { fieldsOf } from '../protocol/fields.ts'
import { asString } from '../transcript/fields.ts'
import type { ListedCommand } from '../world/world-contract.ts'
import type { Props, SiteRequest } from './site.ts'
import type { Shared, Stage } from './stage.ts'
import type { Completion, Draft } from './state/prompt.ts'

export const shownMenu = ({ prompt, focus, notices }: Stage): Completion[] =>
  focus.isAtPrompt && !notices.question ? prompt.menu : []

export function commandRowOf(props: Props): Pick<SiteRequest, 'component' | 'requestId' | 'props'> {
  const kind = props.source === 'plugin' || props.source === 'builtin' ? 'local' : 'prompt'
  return { component: 'CommandRow', requestId: `site:command-row:${String(props.name)}:${kind}`, props }
}

/** The word that ends at the cursor. */
export function tokenOf({ text, cursor }: Draft): { token: string; start: number } {
  const start = text.slice(0, cursor).search(/(?<!\S)\S*$/)
  return { token: text.slice(start, cursor), start }
}

async function describe({ mods: { runtime } }: Shared, listed: ListedCommand): Promise<Completion | undefined> {
  const { argumentHint, immediate = false, isHidden = false, ...command } = listed
  const { name, description = '', plugin } = command
  const provider = plugin ? { plugin: `${plugin}@inline`, tier: 'user' } : { plugin: 'engine', tier: 'core' }
  const input = { command: name, description, argumentHint, isHidden, immediate, provider }
  const shown = runtime.hears('command.describe') ? await runtime.raise('command.describe', input) : input
  if (shown.isHidden) return undefined
  const words = { description: asString(shown.description), argumentHint: asString(shown.argumentHint) }
  return { text: `/${name} `, label: `/${name}`, ...words, command }
}

/** The commands as the hooks describe them, each asked about once. */
export async function describedCommands(shared: Shared): Promise<Completion[]> {
  const { world, descriptions } = shared.mods
  const described = world.listCommands().map(listed => {
    const key = JSON.stringify(listed)
    if (!descriptions.has(key)) descriptions.set(key, describe(shared, listed))
    return descriptions.get(key)
  })
  return (await Promise.all(described)).filter(each => each !== undefined)
}

/** By name for a bare slash. Otherwise those that start so come first, the shortest leading. */
function matching(commands: Completion[], typed: string): Completion[] {
  if (typed === '/') return commands.toSorted((one, other) => (one.label < other.label ? -1 : 1))
  const rank = ({ label }: Completion): number => (label.startsWith(typed) ? label.length : Infinity)
  const found = commands.filter(({ label }) => label.includes(typed.slice(1)))
  return found.sort((one, other) => rank(one) - rank(other) || 0)
}

async function modsCompletions({ mods: { runtime } }: Shared, draft: Draft): Promise<Completion[]> {
  const word = tokenOf(draft)
  if (word.token === '' || !runtime.hears('prompt.autocomplete')) return []
  const { suggestions } = await runtime.raise('prompt.autocomplete', { ...draft, ...word })
  return [suggestions].flat().flatMap(row => {
    const [text, label, description] = ['text', 'label', 'description'].map(name => asString(fieldsOf(row)[name]))
    return text ? { text, label: label ?? text, description } : []
  })
}

/** Fills the terminal's menu for the draft as it stands: the commands, then whatever the mods add. */
export async function complete(stage: Stage): Promise<void> {
  const { prompt } = stage
  const { draft } = prompt
  const commands = draft.text.startsWith('/') ? await describedCommands(stage) : []
  if (prompt.draft !== draft) return
  const own = /\s/.test(draft.text) ? [] : matching(commands, draft.text)
  const hint = commands.find(({ text }) => text === draft.text)?.argumentHint
  prompt.offer(own, hint)
  const added = await modsCompletions(stage, draft)
  if (prompt.draft === draft && added.length > 0) prompt.offer([...own, ...added], hint)
}
