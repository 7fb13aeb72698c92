import { atom, read, update } from 'claude-code'
import type { Register } from 'claude-code'

const BAR_COLUMNS = 16

const meterAtom = atom({ plugin: 'turn-meter', key: 'meter' } as const, {
  turns: 0,
  tools: 0,
  seconds: 0,
  contextPercent: 0,
})

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`

export const register: Register = on => {
  let tools = 0

  on('tool.call', ($, e, next) => {
    tools += 1
    return next(e)
  }).catch(($, e, next) => next(e))

  on('turn.complete', async ($, e, next) => {
    // A subagent's turns end inside the main one.
    if (e.agentId) return next(e)
    await update($, meterAtom, meter => ({
      ...meter,
      turns: meter.turns + 1,
      tools,
      seconds: Math.round(e.durationMs / 1000),
    }))
    tools = 0
    return next(e)
  })

  on('session.measure', async ($, e, next) => {
    await update($, meterAtom, meter => ({ ...meter, contextPercent: e.context.percent ?? 0 }))
    return next(e)
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    const meter = await read($, meterAtom)
    if (meter.turns === 0) return next(e)
    const { Box, Text } = $.ui.resolve(e)
    const percent = Math.min(100, Math.round(meter.contextPercent))
    const color = percent >= 80 ? 'error' : percent >= 60 ? 'warning' : 'success'
    return (
      <Box columnGap={2} flexWrap="wrap">
        <Text bold color="claude">
          Turn {meter.turns}
        </Text>
        <Text dimColor>
          {meter.seconds} s · {counted(meter.tools, 'tool')}
        </Text>
        <Box columnGap={1}>
          {/* Boxes, since block characters differ in width and height from one surface to the next. */}
          {e.props.bodyColumns >= 40 && (
            <Box width={BAR_COLUMNS} height={1} backgroundColor="subtle">
              <Box width={Math.ceil((BAR_COLUMNS * percent) / 100)} backgroundColor={color} />
            </Box>
          )}
          <Text color={color}>{percent}% of context</Text>
        </Box>
      </Box>
    )
  })
}
