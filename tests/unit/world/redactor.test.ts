import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Redactor } from '../../../engine/world/redaction/redactor.ts'

const redactor = () => new Redactor({ cwd: '/Users/Ann Lee/shop', home: '/srv/people/ann' })
const BODY = 'a1B2c3D4'.repeat(5)
const MASK = '[REDACTED-1]'

test.each([
  ...['sk-ant-api03-', 'sk-', 'ghp_', 'github_pat_', 'xoxb-', 'AIza', 'npm_', 'hf_', 'sk_live_', 'glpat-'].map(
    prefix => [`use ${prefix}${BODY}.`, `use ${MASK}.`],
  ),
  [`AKIA${'A1'.repeat(8)}`, MASK],
  [`\x1b[32msk-${BODY}\x1b[0m`, `\x1b[32m${MASK}\x1b[0m`],
  [`eyJ${BODY}.eyJ${BODY}.${BODY}`, MASK],
  [`Authorization: Bearer ${BODY}`, `Authorization: Bearer ${MASK}`],
  ['Authorization: Basic YW5uOnB3MQ==', `Authorization: Basic ${MASK}`],
  [`AWS_SECRET_ACCESS_KEY=${BODY}/+x ls`, `AWS_SECRET_ACCESS_KEY=${MASK} ls`],
  ['password: "correct horse battery"', `password: "${MASK}"`],
  ...[
    'echo § | docker login --password-stdin',
    'echo "§" | sudo -S ls',
    'htpasswd -b users admin §',
    'unzip -P § a.zip',
    'gh secret set NPM_TOKEN --body §',
    '--token \\\n  §',
    'localhost:5432:shop:admin:§',
    'login("admin", "§")',
    'auth=("bob", "§")',
    'Passwort: §',
    'Password ..... §',
    'PASSWORD_ADMIN_ENV_PROD=§',
    '密码：§',
    'user,password\nbob,§\nend',
    '| user | api_key |\n|------|---------|\n| bob  | § |',
  ].map(form => [form.replace('§', 'Zq7x7Kp2mW'), form.replace('§', MASK)]),
  [`STRIPE_SK_LIVE=${BODY}`, `STRIPE_SK_LIVE=${MASK}`],
  ['DB_PASS=p@ss w0rd!', `DB_PASS=${MASK}`],
  ['PIN_PASSWORD=482913', `PIN_PASSWORD=${MASK}`],
  ['password=p4ss!word#1\n?q=p4ss!word%231', `password=${MASK}\n?q=${MASK}`],
  ['login --password hunter22 now', `login --password ${MASK} now`],
  ['postgres://app:hunter22@localhost/db', `postgres://app:${MASK}@localhost/db`],
  ['postgres://app:hunter22@db.shop.test/db', `postgres://app:${MASK}@db.shop.test/db`],
  [`a\n-----BEGIN RSA PRIVATE KEY-----\n${BODY}\n${BODY}\n-----END RSA PRIVATE KEY-----\nb`, `a\n${MASK}\nb`],
  [`-----BEGIN PRIVATE KEY-----\n${BODY}\n${BODY}`, MASK],
  ['<command-args>token=hunter22</command-args>', `<command-args>token=${MASK}</command-args>`],
  ['Ann <Ann.Lee+x@mail.shop.test>, ann.lee+x@mail.shop.test', 'Ann <person1@example.com>, person1@example.com'],
  ['?to=ann%40shop.test&x=1', '?to=person1@example.com&x=1'],
  ['cat /home/bob/.zshrc /Users/bob/a.', 'cat /home/dev/.zshrc /home/dev/a.'],
  ['"/Users/Ann Lee/shop"', '"/home/dev/shop"'],
  ['file:///home/민수/a', 'file:///home/dev/a'],
  ['C:\\Users\\Bob Ray\\src /mnt/c/Users/bob/src', 'C:\\Users\\dev\\src /mnt/c/Users/dev/src'],
  ['\x1b[34m/home/bob\x1b[0m -I/home/bob/include', '\x1b[34m/home/dev\x1b[0m -I/home/dev/include'],
  ['/root/a and /srv/people/ann/b', '/home/dev/a and /home/dev/b'],
  ['projects/-Users-Ann-Lee-shop/1.jsonl', 'projects/-Users-dev-shop/1.jsonl'],
  ['{ "to":  "ann\\u0040shop.test", "n": 1 }', '{ "to":  "person1@example.com", "n": 1 }'],
  [JSON.stringify(JSON.stringify({ token: 'hunter22' })), JSON.stringify(JSON.stringify({ token: MASK }))],
])('%j becomes %j, and then stays', (given, wanted) => {
  expect(redactor().text(given)).toBe(wanted)
  const again = redactor()
  expect(again.text(wanted)).toBe(wanted)
  expect(Object.values(again.replaced).map(({ places }) => places)).toEqual([0, 0, 0])
})

test.each([
  '<task-notification-with-a-long-name>',
  'src/home/page.ts ./home/a.ts https://shop.test/home/news </root> /rooted',
  'react@19.1.0 icon@2x.png git@github.com:a/b.git',
  'toolu_01kcPdwHcX4dynEL4zVgPLYb 584e7e64-1f31-443b-9e47-5fedca1c6c98',
  '"input_tokens": 1234567, Bearer authentication',
  `${'QUJD'.repeat(200)}AIza${BODY}`,
])('%j is left alone', text => expect(redactor().text(text)).toBe(text))

test('keys are redacted too, and no entry is lost', () => {
  const value = JSON.parse('{"/home/a/x":1,"/home/b/x":2,"__proto__":{"env":{"API_KEY":"k"}},"output_tokens":5}')
  expect(JSON.stringify(redactor().value(value))).toBe(
    `{"/home/dev/x":1,"/home/dev/x~":2,"__proto__":{"env":{"API_KEY":"${MASK}"}},"output_tokens":5}`,
  )
})

test('nothing planted survives, however deep it lies or often it was made a string', () => {
  const planted = fc.constantFrom(`ghp_zq${BODY}`, 'zq@shop.test', '/home/zq/a', 'C:\\Users\\zq\\a', 'secret=zq1234')
  const text = fc.tuple(fc.constantFrom('', 'a\n', '\t', '"', '('), planted).map(parts => parts.join(''))
  const wrappers = [inner => [inner], inner => ({ inner }), JSON.stringify, inner => ({ [JSON.stringify(inner)]: 1 })]
  fc.assert(
    fc.property(text, fc.array(fc.constantFrom(...wrappers), { maxLength: 5 }), (secret, wraps) => {
      const value = wraps.reduce((inner, wrap) => wrap(inner), secret)
      expect(JSON.stringify(redactor().value(value))).not.toContain('zq')
    }),
    { seed: 8, numRuns: 500 },
  )
})
