import { atom, read, update } from 'claude-code'
import type { Register } from 'claude-code'
import { heatStrip, rasterBars, svgBars } from './pictures'

const PANE = 'tokens'
const MOST_TURNS = 16
const PIXELS_PER_COLUMN = 7.8

const turnsAtom = atom({ plugin: 'token-chart', key: 'turns' } as const, [] as number[])

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'tokens', description: "Chart each turn's output tokens" })
    return next(e)
  })

  on('command.run', { command: 'tokens' }, async $ => {
    await $.ui.open({ id: PANE, title: 'Tokens' })
    return {}
  })

  on('turn.complete', async ($, e, next) => {
    const tokens = e.agentId ? undefined : e.usage?.output_tokens
    if (tokens) await update($, turnsAtom, turns => [...turns, tokens].slice(-MOST_TURNS))
    return next(e)
  })

  on('ui.render', { component: 'Pane', requestId: PANE }, async ($, e) => {
    const { Box, Image, Text } = $.ui.resolve(e)
    const turns = await read($, turnsAtom)
    if (turns.length === 0) return <Text dimColor>The chart starts with the first turn.</Text>

    const peak = Math.max(...turns)
    const shares = turns.map(tokens => tokens / peak)
    const columns = turns.length * Math.max(1, Math.min(8, Math.floor((e.props.bodyColumns - 2) / turns.length)))
    const width = Math.round(columns * PIXELS_PER_COLUMN)
    const alt = `Turn ${turns.indexOf(peak) + 1} of ${turns.length} was the largest.`

    // An element that a surface lacks is an empty box there, with no error. So ask which surface this is.
    const chart = () => {
      if (e.surface === 'terminal') {
        const { Raster } = $.ui.resolve(e)
        return <Raster key="bars" columns={columns} rows={8} cells={rasterBars(shares, columns, 8)} />
      }
      const { Svg } = $.ui.resolve(e)
      return <Svg source={svgBars(shares, width, 140)} width={width} height={140} alt={alt} />
    }

    return (
      <Box flexDirection="column" paddingX={1} rowGap={1}>
        <Text>
          <Text bold>Output tokens</Text> <Text dimColor>at most {peak.toLocaleString('en-US')} a turn</Text>
        </Text>
        {chart()}
        {/* Desktop and terminals with graphics draw the pixels. The rest show the alt, so it has to stand alone. */}
        <Image
          source={{ rgba: heatStrip(shares, width, 12), width, height: 12 }}
          columns={columns}
          rows={1}
          alt={alt}
        />
      </Box>
    )
  })
}
