import type { Register } from 'claude-code'
import { BRANCHES, controls, documents, layout, text } from './pages'
import { DOTS, DUSK, ramp, sunset, TREND } from './pictures'

const PAGES = { text, layout, controls, documents }
const isPage = (name: string): name is keyof typeof PAGES => Object.hasOwn(PAGES, name)

const SOURCE = "const best = pick(coupons, 'EUR') // 1"

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'gallery', description: 'Show every element' })
    return next(e)
  })

  on('command.run', { command: 'gallery' }, async ($, e) => {
    const name = e.args.trim()
    if (name === 'backdrop') await $.theme.set({ backdrop: { scene: 'dusk' } })
    if (isPage(name)) await $.ui.open({ id: name, title: name[0]!.toUpperCase() + name.slice(1), focus: true })
    else await $.ui.open({ id: 'elements', title: 'Elements' })
    return {}
  })

  on('ui.render', { component: 'Pane' }, ($, e, next) => {
    const say = (words: string) => void $.ui.toast(words)
    if (isPage(e.requestId)) return PAGES[e.requestId]($.ui.resolve(e), say)
    if (e.requestId !== 'elements') return next(e)

    const { Box, Button, Code, Image, Input, Link, Markdown, Progress, Select, Text } = $.ui.resolve(e)
    const drawing = () => {
      if (e.surface === 'terminal') {
        const { Raster } = $.ui.resolve(e)
        return <Raster key="ramp" columns={20} rows={2} cells={ramp(20, 2)} />
      }
      const { Svg } = $.ui.resolve(e)
      return <Svg source={TREND} width={150} height={38} alt="Orders are up by 18%" />
    }
    const live = () => {
      if (e.surface === 'terminal' || e.surface === 'desktop') {
        const { Client } = $.ui.resolve(e)
        const cells = Math.max(2, Math.min(24, e.props.bodyColumns - ' 100%'.length - 1))
        return <Client key="slider" module="./slider.tsx" props={{ cells }} height={1} />
      }
      return <Text dimColor>This surface has no Client.</Text>
    }
    const interactive = () => {
      if (e.surface === 'terminal') return undefined
      const { Svg } = $.ui.resolve(e)
      return <Svg source={DOTS} isInteractive width={120} height={24} alt="Five dots that light under the pointer" />
    }

    return (
      <Box flexDirection="column" gap="md">
        <Box borderStyle="round" borderColor="promptBorder" paddingX={1} flexDirection="column">
          <Box justifyContent="space-between" alignItems="center">
            <Text size="heading" weight="semibold">
              One of everything
            </Text>
            <Text color="success">● ready</Text>
          </Box>
          <Text dimColor>
            Text in a Box, and a <Link href="https://example.com/mods">Link</Link>
          </Text>
        </Box>
        <Box columnGap={1} alignItems="center" flexWrap="wrap">
          <Button label="Ship" variant="primary" hotkey="s" onPress={() => say('Shipped')} />
          <Button label="Undo" onPress={() => say('Undone')} />
          <Select key="branch" label="to" options={BRANCHES} value="main" onSelect={say} />
        </Box>
        <Input key="note" label="Note" placeholder="What changed?" onSubmit={say} />
        <Progress label="Checks" value={0.68} />
        <Markdown text="**Markdown**, with *emphasis* and `code`" />
        <Code source={SOURCE} language="ts" startLine={41} />
        <Box columnGap={2} alignItems="center" justifyContent="space-between" flexWrap="wrap">
          {drawing()}
          <Image source={sunset(156, 38)} columns={20} rows={2} alt="Image: a sunset" />
        </Box>
        <Box columnGap={2} alignItems="center" justifyContent="space-between" flexWrap="wrap">
          {live()}
          {interactive()}
        </Box>
      </Box>
    )
  })

  on('ui.render', { component: 'Backdrop' }, ($, e, next) => {
    if ((e.surface !== 'desktop' && e.surface !== 'mobile') || e.props.plugin !== 'gallery') return next(e)
    const { Shader, Svg } = $.ui.resolve(e)
    return (
      <Shader module="./dusk.ts">
        <Svg source={DUSK} alt="Hills at dusk" />
      </Shader>
    )
  })
}
