import { makeMod } from './cli.ts'

const SOURCE = `
let items = []
let ticks = 0
export function register(on) {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'todo', description: 'Open the list' })
    return next(e)
  })
  on('command.run', { command: 'todo' }, async $ => {
    items = (await $.fs.read('todo.txt').catch(() => '')).split('\\n').filter(Boolean)
    items.push(...(await $.fs.read('more.txt').catch(() => '')).split('\\n').filter(Boolean))
    $.clock.every(500, () => (ticks++, $.ui.invalidate('ui.render')))
    await $.ui.open({ id: 'todo', title: 'To do' })
    return {}
  })
  on('ui.render', { component: 'Pane' }, ($, e) => {
    const { Box, Text, Button, Input } = $.ui.resolve(e)
    const add = item => (items.push(item), $.ui.invalidate('ui.render'))
    return (
      <Box flexDirection="column" paddingLeft={1}>
        <Text color="#d97757">{items.length} items, {ticks} ticks</Text>
        <Button key="add" label="Add" onPress={() => add('milk')} />
        <Input key="title" onSubmit={add} />
        {items.map(item => <Text>{item}</Text>)}
        <Box width={10}><Text wrap="truncate">a footer that is far too long</Text></Box>
      </Box>
    )
  })
}
`

export const ADDED = {
  name: 'added',
  world: { files: { 'todo.txt': 'bread' } },
  steps: [{ command: 'todo' }, { snapshot: 'opened' }, { press: 'add' }],
}

/** A mod with a Button, an Input, a timer and a list that it reads from `todo.txt` and `more.txt`. */
export const todoMod = (stories = [ADDED]) => makeMod(SOURCE, { 'stories/todo.stories.json': stories })
