import { makeMod } from './cli.ts'

/** Red above green, and in dark mode blue above green. */
const SCENE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 2" preserveAspectRatio="none"><style>.top { fill: #f00 } @media (prefers-color-scheme: dark) { .top { fill: #00f } }</style><rect class="top" width="1" height="1"/><rect y="1" width="1" height="1" fill="#0f0"/></svg>`

/** A mod whose scene is this shader. `/set JSON` sets another theme, `/values JSON` its values, and a click is logged. */
export const themeMod = (shader, files = {}, theme = { backdrop: { scene: 'test', glass: false } }) =>
  makeMod(
    `let values
export function register(on) {
  on('session.start', async ($, e, next) => {
    for (const name of ['set', 'unset', 'values']) await $.command.register({ name, description: name })
    $.ui.log(JSON.stringify(await $.theme.set(${JSON.stringify(theme)})))
    return next(e)
  })
  on('command.run', async ($, e) => {
    if (e.command === 'set' && e.args[0] === '{') $.ui.log(JSON.stringify(await $.theme.set(JSON.parse(e.args))))
    if (e.command === 'unset') $.ui.log(JSON.stringify(await $.theme.clear()))
    if (e.command === 'values' && e.args[0] === '{') values = JSON.parse(e.args)
    $.ui.invalidate('ui.render')
    return {}
  })
  on('ui.pointer', ($, e, next) => ($.ui.status('clicked ' + e.x + ' ' + e.y), next(e)))
  on('ui.render', { component: 'Backdrop' }, ($, e) => {
    const { Shader, Svg } = $.ui.resolve(e)
    return <Shader module="./shader.ts" values={values}><Svg source={${JSON.stringify(SCENE)}} alt="Two bands" /></Shader>
  })
}`,
    { 'hooks/shader.ts': shader, ...files },
  )

export const flatShader = color => `import { picture, shader, time, values, vec4 } from 'claude-code/shader'
const { level } = values({ level: [0, 1] })
export default shader({ fps: 30, passes: [picture(() => ${color})] })
`
