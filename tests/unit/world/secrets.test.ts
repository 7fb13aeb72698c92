import fc from 'fast-check'
import { expect, test } from 'vitest'
import { EnvironmentSecrets } from '../../../engine/world/redaction/environment-secrets.ts'
import { Redactor } from '../../../engine/world/redaction/redactor.ts'

const redactor = () => new Redactor({ home: '/home/dev' })
const MASK = '[REDACTED-1]'

/** `§` stands for the secret. All of these are made up. */
const SETTINGS = String.raw`
aws_secret_access_key     = §
password:   §
apiKey: Record<string, string> = "§"
Password:  SecureString  :=  '§';
password: [u8; 16] = *b"§";
password: Secret2 = Secret2("§")
API_KEY: str = Field(default="§")
var password []byte = []byte("§")
const secret = <string>"§"
public string ApiKey { get; set; } = "§";
DECLARE @password NVARCHAR(50) = N'§'
$pw = ConvertTo-SecureString "§" -AsPlainText
password: § user="ann"
password: !!str §
password: &shared §
ENV["SECRET_KEY_BASE"] ||= "§"
token ??= "§"
DB_PASSWORD += §
password ::= §
<property name="password"><value>§</value></property>
<input name="password" type="hidden" value="§">
{"Name":"/prod/db/password","Type":"SecureString","Value":"§"}
{"key":"api_token","type":"secret","enabled":true,"value":"§"}
&quot;password&quot;:&quot;§&quot;
%22password%22%3A%22§%22
root:§@tcp(db:3306)/shop
jdbc:oracle:thin:ann/§@db:1521:shop
echo 'root:§' | chpasswd
ldapsearch -D cn=admin -w §
sqlcmd -S db -U sa -P §
password	=	§
SECRET_KEY_BASE=§
ENCRYPTION_KEY=§
GITHUB_TOKEN_PROD=§
STRIPE_KEY=§
API_KEY_2=§
DB_PASS=§
MYSQL_PWD=§ mysql
PGPASSWORD=§ psql -h db
export JWT_SECRET='§'
set "API_TOKEN=§"
$env:API_KEY = "§"
set -gx NPM_TOKEN §
ENV API_KEY §
API_KEY ?= §
#define WIFI_PASSWORD "§"
//registry.example.com/:_authToken=§
spring.datasource.password=§
'password' => '§',
:api_key => "§"
apiKey := "§"
token <- "§"
os.environ["API_KEY"] = "§"
config['secret']='§'
const apiKey: string = "§"
api_key: Optional[str] = '§'
const TOKEN: &'static str = "§";
var password string = "§"
Dim password As String = "§"
char password[] = "§";
private static final String DB_PASSWORD = "§";
SECRET = b"§"
secret = Secret("§")
password = """§"""
define('DB_PASSWORD', '§');
client.setPassword("§")
os.getenv("API_KEY", "§")
process.env.API_KEY || '§'
if (password === "§") {
<password>§</password>
<ApiKey type="live">§</ApiKey>
<secret><![CDATA[§]]></secret>
<add key="ApiKey" value="§" />
<property name="db.password">§</property>
<db user="app" password="§"/>
<key>Password</key><string>§</string>
<name>auth.token</name> <value>§</value>
{"name":"X-Api-Key","value":"§"}
{ "value": "§", "name": "DB_PASSWORD" }
{"ParameterKey":"DbPassword","ParameterValue":"§"}
{"db":{"credentials":{"password":"§"}}}
{"password":{"value":"§"}}
{"secrets":{"stripe":"§"}}
"apiKeys": ["§"]
{\"client_secret\":\"§\"}
"auth": "§"
X-Api-Key: §
Authorization: Bearer §
curl -H "PRIVATE-TOKEN: §" https://git.example.com
curl -u ann:§ https://example.com
mysql -u root -p§ shop
sshpass -p § ssh box
docker login -u ann -p §
redis-cli -h cache -a §
deploy --api-key § --fast
deploy --password=§
aws configure set aws_secret_access_key §
requirepass §
machine example.com login ann password §
CREATE USER ann IDENTIFIED BY '§';
ALTER ROLE ann WITH PASSWORD '§';
Server=db;User Id=sa;Password=§;Encrypt=true
Endpoint=sb://x/;SharedAccessKey=§
https://example.com/v1?access_token=§&page=2
redis://:§@cache:6379
my password is §.
The API key: §
**Password:** §
| API_TOKEN | § |
password: “§”
`
  .trim()
  .split('\n')
  .concat(
    '- name: DB_PASSWORD\n  value: §',
    '- value: §\n  name: DB_PASSWORD',
    '<setting name="ApiKey" serializeAs="String">\n  <value>§</value>',
    'variable "db_password" {\n  type = string\n  default = "§"\n}',
    'password: |\n  §\n',
    'password:\n  §\n',
    'const secret =\n  "§"',
    'password: ${DB_PASSWORD:-§}',
    '\x1b[34mtoken\x1b[0m = §',
    'a=1\\npassword=§\\nb=2',
  )

test('a secret goes, and only the secret, however it is given its name', () => {
  expect(SETTINGS.length).toBeGreaterThan(80)
  for (const secret of ['Zq7xKp2mVt9wLr4b', 'hunter22', 'f3a9c1d07be24856a1c9']) {
    const redacted = SETTINGS.map(line => redactor().text(line.replace('§', secret)))
    expect(redacted).toEqual(SETTINGS.map(line => line.replace('§', MASK)))
  }
})

test.each([
  ['postgres://u:§@db.example/x', 'ab/Zq7cdef'],
  ['amqp://ann@shop:§@mq:5672/a', 'p@ss@w0rd'],
  ['mongodb://u:§@a:1,b:2/x', 'a#b?c!9'],
  ['mongodb://u:§@db/x', '12345/Zq7cdef'],
  ['DB_PASSWORD=§', 'p@$$;w0rd&(x)!'],
  ['DB_PASSWORD=§', 'swordfish'],
  ['DB_PASSWORD=§', 'my.dog.rex'],
  ['password: §', 'swordfish'],
  ['password: §', '12345678'],
  ['passphrase: §', 'correct horse battery staple'],
  ['password = "§"', 'say \\"when\\" 42'],
  ["secret: '§'", 'pässwörd-한글'],
  ['AWS_SECRET_ACCESS_KEY=§', '/Zq7xKp2mVt9+wLr4bZq7xKp2mVt9/wLr4b='],
  ['https://maps.example.com/api?key=§', 'Zq7xKp2mVt9wLr4bZq7xKp2m'],
  ['https://§@git.example.com/a.git', 'Zq7xKp2mVt9wLr4bZq7xKp2m'],
  ['TOKEN=§ run', 'Zq7x'.repeat(200)],
])('%s loses %s', (line, secret) => {
  expect(redactor().text(line.replace('§', () => secret))).toBe(line.replace('§', MASK))
})

const ORDINARY = String.raw`
function login(user: string, password: string): Promise<Token> {
  apiKey?: string | undefined
  token: CancellationToken,
  secret: Uint8Array;
  password: SecretStr
  secret: Secret2 = load()
  apiKey: Map<string, Key2> = new Map()
  token: &mut Parser,
[{ name: "password", type: "text" }, { name: "city", value: "Lisbon12" }]
const token = await getToken()
const token = tokens[index + 1]
let secret = process.env.SESSION_SECRET
api_key = os.environ["OPENAI_API_KEY"]
api_key = os.getenv("S3_SECRET_KEY")
password = getpass.getpass("Password: ")
console.log("Password: " + masked + "!")
this.password = password
self.api_key = api_key
connect(user=user, password=db_password)
{ accessToken: data.access_token, refreshToken }
password: req.body.password,
password: z.string().min(8),
token: ${'$'}{{ secrets.GITHUB_TOKEN }}
API_KEY=$API_KEY ./run
API_KEY=<your key>
PASSWORD=********
PWD=/home/dev/shop
PASSWORD_FILE=/run/secrets/db
TOKEN_URL=https://example.com/oauth2/token
max_tokens: 100000, tokenCount = 12345678
"cache_read_input_tokens": 12345678
passwordMinLength = 12345678
tokenizer = "cl100k_base"
nextPageToken: "page-000002"
<input type="password" name="password" id="password1">
<label>Password</label>
<Box key="row-1234567" />
key: "584e7e64-1f31-443b-9e47-5fedca1c6c98"
primary_key = "order_id2"
keyCode === 13000000
["password", "username"]
password: "Enter your password"
const PASSWORD = 'password'
credentials: 'same-origin'
id-token: write
Password: must be at least 8 characters
The password is required, and the token is invalid.
Use a secret key to sign, e.g. with sha256.
author: "ann1234567", authority = "login2.example"
passed: 12345678, bypass = "rule42x"
src/auth/token.ts:12:export const a = 1
http://localhost:3000/@scope/name
postgres://user:${'$'}{DB_PASSWORD}@db/x
mysql -u root -p shop
docker login --password-stdin registry2.example
Authorization: Bearer ${'$'}{token}
if (token === undefined) return
type Token = { kind: 'word' }
the node identified by its id
PWD: '/Volumes/work'
**Cookie handling**
commit 5d41402abc4b2a76b9719d911017c592ae5d4140
`
  .trim()
  .split('\n')

test('ordinary code and prose are left alone', () => {
  expect(ORDINARY.map(line => redactor().text(line))).toEqual(ORDINARY)
})

test('parsed JSON loses what lies under a name, beside one, or alone after one', () => {
  const value = {
    headers: [{ name: 'X-Api-Key', value: 'Zq7xKp2m' }],
    secrets: { stripe: 'Vt9wLr4b', userId: 'ann123456' },
    apiKeys: ['b4rLw9tV'],
    note: 'it was Zq7xKp2m',
    input_tokens: 5,
  }
  expect(redactor().value(value)).toEqual({
    headers: [{ name: 'X-Api-Key', value: MASK }],
    secrets: { stripe: '[REDACTED-2]', userId: 'ann123456' },
    apiKeys: ['[REDACTED-3]'],
    note: `it was ${MASK}`,
    input_tokens: 5,
  })
})

const TOKEN = 'ghp_Zq7xKp2mVt9wLr4bZq7x'
const ENVIRONMENT = { GH_TOKEN: TOKEN, DB: 'postgres://u:Vt9wLr4b@db/x', POSTGRES_PASSWORD: 'postgres', HOME: '/h' }

test("the environment's secrets have stand-ins, which are turned back only once they were shown", () => {
  const secrets = new EnvironmentSecrets(ENVIRONMENT)
  expect(secrets.reveal('REDACTED-GH_TOKEN')).toBe('REDACTED-GH_TOKEN')
  const shown = secrets.conceal(Object.values(ENVIRONMENT).join(' '))
  expect(shown).toBe('REDACTED-GH_TOKEN postgres://u:REDACTED-DB@db/x postgres /h')
  expect(secrets.reveal(shown)).toBe(Object.values(ENVIRONMENT).join(' '))
})

test('a stream gives away no more than three characters of one, wherever it is cut', () => {
  const text = `ping ${TOKEN} and ghp_Z ${TOKEN}g`
  fc.assert(
    fc.property(fc.array(fc.nat(text.length), { maxLength: 70 }), cuts => {
      const conceal = new EnvironmentSecrets(ENVIRONMENT).concealInPieces()
      const ends = [...cuts.toSorted((a, b) => a - b), text.length]
      const shown = ends.map((end, index) => conceal(text.slice(ends[index - 1] ?? 0, end))).join('') + conceal()
      expect(shown).toMatch(/^ping (g|gh|ghp)?REDACTED-GH_TOKEN and ghp_Z (g|gh|ghp)?REDACTED-GH_TOKENg$/)
    }),
    { seed: 15, numRuns: 300 },
  )
})
