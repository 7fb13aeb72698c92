import { makeMod } from '../../support/cli.ts'
import { expect, test } from './previewer.ts'

test('an audit finding opens its frame at the width that breaks', async ({ page, previewer }) => {
  const source = `export function register(on) {
    on('session.start', async ($, e, next) => (await $.ui.open({ id: 'wide', title: 'Wide' }), next(e)))
    on('ui.render', { component: 'Pane' }, ($, e) => {
      const { Box, Text } = $.ui.resolve(e)
      return <Box><Box width={40} flexShrink={0} borderStyle="single"><Text>Room for {e.props.bodyColumns}</Text></Box></Box>
    })
  }`
  await previewer.open(makeMod(source, { 'wide.stories.json': { surfaces: ['desktop'] } }))
  await previewer.shows('Room for 48', ['desktop'])
  const panel = await previewer.panel('Audit')
  await panel.getByRole('button', { name: 'Run the audit' }).click()
  await panel
    .getByRole('button', { name: /^overflow/ })
    .first()
    .click()

  await previewer.shows(/Room for 3\d/, ['desktop'])
  await expect(page.getByRole('region')).toHaveCount(1)
  await expect(previewer.on('desktop').locator('.tile-outline')).toBeVisible()
})
