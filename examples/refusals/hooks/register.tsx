import type { Register } from 'claude-code'

// Each of these is a mistake. Claude Code refuses the first three and leaves the pane blank.
const MISTAKES = ['generation', 'png', 'svg', 'text']

export const register: Register = on => {
  let mistake = 'generation'

  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'refuse', description: `Draw a tree with a mistake: ${MISTAKES.join(', ')}` })
    return next(e)
  })

  on('command.run', { command: 'refuse' }, async ($, e) => {
    mistake = MISTAKES.find(name => name === e.args.trim()) ?? 'generation'
    await $.ui.open({ id: 'refusals', title: 'Refusals' })
    $.ui.invalidate('ui.render')
    return {}
  })

  on('ui.render', { component: 'Pane', requestId: 'refusals' }, ($, e) => {
    const { Box, Image, Text } = $.ui.resolve(e)

    const drawing = () => {
      if (mistake === 'generation') {
        // A file's mtimeMs has a fraction. Math.floor() mends it.
        const source = { file: '/tmp/plot.png', format: 'png', generation: 1767603600000.25 } as const
        return <Image source={source} columns={20} rows={6} alt="A plot" />
      }
      if (mistake === 'png') {
        // These bytes are a GIF.
        return <Image source={{ png: btoa('GIF89a'.padEnd(48, '.')) }} columns={20} rows={6} alt="A logo" />
      }
      if (mistake === 'text') {
        // Not refused: it is cut at 100,000 characters, which only the debug log tells you.
        return <Text wrap="truncate-end">{'A log that grew too long. '.repeat(4000)}</Text>
      }
      if (e.surface === 'terminal') return <Text>The terminal has no Svg, so the mistake never shows here.</Text>
      const { Svg } = $.ui.resolve(e)
      const dots = '<circle cx="50" cy="50" r="1"/>'.repeat(5000)
      return <Svg source={`<svg xmlns="http://www.w3.org/2000/svg">${dots}</svg>`} alt="A scatter plot" />
    }

    return (
      <Box flexDirection="column" paddingX={1}>
        <Text bold>The mistake: {mistake}</Text>
        {drawing()}
      </Box>
    )
  })
}
