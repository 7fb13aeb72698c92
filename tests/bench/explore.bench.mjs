// What exploring adds to an audit, and how it grows with the number of controls.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { timeNode } from './time-process.mjs'
import { row } from './rows.mjs'
import { writeFiles } from './write-files.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url))

function writeButtons(folder, count) {
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "buttons", "version": "1.0.0" }',
    'hooks/hooks.json': '{ "modules": ["./register.tsx"] }',
    'main.stories.json': '{ "name": "open", "columns": 160 }',
    'hooks/register.tsx': `let chosen = 0
export function register(on) {
  on('session.start', async ($, e, next) => (await $.ui.open({ id: 'p' }), next(e)))
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Button, Text } = $.ui.resolve(e)
    const button = (_, n) => <Button label={'Row ' + n} onPress={() => ((chosen = n), $.ui.invalidate('ui.render'))} />
    return <Box flexDirection="column"><Text>{chosen}</Text>{Array.from({ length: ${count} }, button)}</Box>
  })
}`,
  }
  return writeFiles(folder, files)
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  const audit = async (...args) => (await timeNode([CLI, 'audit', ...args])).seconds
  const buttons = count => audit(writeButtons(join(folder, `${count}`), count), '--surface', 'terminal')
  try {
    return [
      row(
        'The audit of the examples, against --no-explore',
        await audit(EXAMPLES),
        await audit(EXAMPLES, '--no-explore'),
        's',
        2,
      ),
      row('Exploring 200 controls, against 20', await buttons(200), await buttons(20), 's', 12),
    ]
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
