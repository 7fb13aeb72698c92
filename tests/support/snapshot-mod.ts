import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { jsonLines, makeMod, modstage } from './cli.ts'

export const LIST_SOURCE = `
export function register(on) {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'list', description: 'Open the list' })
    return next(e)
  })
  on('command.run', { command: 'list' }, async $ => {
    await $.ui.open({ id: 'list', title: 'List' })
    return {}
  })
  on('ui.scroll', ($, e, next) => next(e))
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    return (
      <Box flexDirection="column" paddingLeft={1}>
        <Box key="title"><Text color="#d97757">Shopping</Text></Box>
        {Array.from({ length: 60 }, (_, row) => <Text>item {row}</Text>)}
      </Box>
    )
  })
}
`

export const OPENED = { name: 'opened', steps: [{ command: 'list' }] }

/** A mod with a long list in a pane, and these stories. */
export const listMod = (stories = [OPENED], source = LIST_SOURCE) =>
  makeMod(source, { 'stories/list.stories.json': stories })

export function edit(file, from, to) {
  const text = readFileSync(file, 'utf8')
  if (!text.includes(from)) throw new Error(`${file} does not hold ${from}`)
  writeFileSync(
    file,
    text.replace(from, () => to),
  )
}

export const editSource = (mod, from, to) => edit(join(mod, 'hooks', 'register.tsx'), from, to)

export async function snap(mod, flags = [], env = {}) {
  const run = await modstage(['snap', mod, '--json', ...flags], { env })
  const results = jsonLines(run.stdout)
  return { ...run, results, statuses: results.map(({ status }) => status) }
}

/** Each file under `__snapshots__`, by its path with forward slashes. */
export function baselines(mod) {
  const folder = join(mod, '__snapshots__')
  if (!statSync(folder, { throwIfNoEntry: false })) return {}
  const files = readdirSync(folder, { recursive: true }).filter(file => statSync(join(folder, file)).isFile())
  return Object.fromEntries(
    files.toSorted().map(file => [file.replaceAll('\\', '/'), readFileSync(join(folder, file))]),
  )
}
