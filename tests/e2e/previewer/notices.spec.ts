import { counterMod, edit, expect, test } from './previewer.ts'

test('a click ticks an option, submits the question and takes a toast off', async ({ previewer }) => {
  const mod = counterMod()
  const ask = `void $.ui.ask('Which?', { options: ['Apple', 'Pear'], multiSelect: true })
    .then(answer => $.ui.toast('Chose ' + answer, { timeoutMs: 60000 }))`
  edit(mod, 'count += Number(e.args)', ask)
  await previewer.open(mod)
  await previewer.shows('Total 0')
  await previewer.type('/add')
  const desktop = previewer.on('desktop')
  for (const name of ['Pear', 'Apple']) await desktop.getByRole('button', { name }).click()
  await expect(desktop.getByRole('button', { pressed: true, name: /Pear|Apple/ })).toHaveCount(2)
  await desktop.getByRole('button', { name: 'Submit' }).click()
  await previewer.shows('Chose Pear, Apple')
  await desktop.getByText('Chose Pear, Apple').click()
  await expect(desktop).not.toContainText('Chose')
  await expect(previewer.on('terminal')).not.toContainText('Chose')
})
