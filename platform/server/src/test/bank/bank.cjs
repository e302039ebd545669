// A bank's switch that shares no code with Wasl: the package iso_8583 reads and writes its messages.
// It runs in a folder that has key.pem and certificate.pem, wants that same certificate from its client,
// and keeps there, in books.json, what it has taken and holds and each kind of message that it has read.
const fs = require('node:fs');
const tls = require('node:tls');
const Iso = require('iso_8583');

const DECLINED_AMOUNT = 5100;
const LATE_AMOUNT = 6800;
const ECHOED = [3, 4, 7, 11, 12, 13, 32, 37, 41, 42, 49, 70];

// By the first 20 digits of the field 90 that would name each.
const transactions = new Map();
const read = new Set();
let lateAnswer;

function perform(request) {
  const amount = Number(request[4]);
  const original = transactions.get(request[90]?.slice(0, 20));
  const record = (entry) => transactions.set(request[0] + request[11] + request[7], { reference: request[37], ...entry });
  switch (request[0]) {
    case '0800':
      return '00';
    case '0100':
    case '0200':
      if (![2, 14, 22, 25, 32, 41, 42].every((field) => request[field]) || request[49] !== '818') return '30';
      if (amount === DECLINED_AMOUNT) return '51';
      record(request[0] === '0100' ? { taken: 0, held: amount } : { taken: request[3] === '200000' ? -amount : amount, held: 0 });
      return '00';
    case '0220':
      if (original?.reference !== request[37] || request[38] !== 'OK 123' || amount > original.held) return '12';
      Object.assign(original, { taken: amount, held: 0 });
      return '00';
    case '0420':
    case '0421':
      if (original?.reference !== request[37]) return '25';
      Object.assign(original, { taken: 0, held: 0 });
      return '00';
    default:
      return '40';
  }
}

function pack(fields) {
  const frame = new Iso(fields).getBufferMessage();
  if (frame.error) throw new Error(JSON.stringify(frame));
  return frame;
}

function take(socket, request) {
  if (request.error) throw new Error(JSON.stringify(request));
  read.add(request[0]);
  const code = request[0] === '0810' ? undefined : perform(request);
  const sum = (name) => [...transactions.values()].reduce((total, each) => total + each[name], 0);
  fs.writeFileSync('books.json', JSON.stringify({ taken: sum('taken'), held: sum('held'), read: [...read].sort().join(' ') }));
  if (!code) return;

  const answer = { 0: `${request[0].slice(0, 2)}${Number(request[0][2]) + 1}0`, 39: code };
  ECHOED.filter((field) => request[field]).forEach((field) => (answer[field] = request[field]));
  if (code === '00' && ['0100', '0200'].includes(request[0])) answer[38] = 'OK 123';
  if (request[0] === '0200' && Number(request[4]) === LATE_AMOUNT) {
    lateAnswer = pack(answer);
    return;
  }
  if (request[70] === '001') socket.write(pack({ 0: '0800', 7: request[7], 11: '900001', 70: '301' }));
  if (request[0] === '0420' && lateAnswer) socket.write(lateAnswer);
  // In two writes, so that the reader must join them.
  const frame = pack(answer);
  socket.write(frame.subarray(0, 1));
  socket.write(frame.subarray(1));
}

function serve(socket) {
  let unread = Buffer.alloc(0);
  socket.on('error', () => socket.destroy());
  socket.on('data', (bytes) => {
    unread = Buffer.concat([unread, bytes]);
    while (unread.length >= 2 && unread.length >= 2 + unread.readUInt16BE()) {
      const end = 2 + unread.readUInt16BE();
      take(socket, new Iso().getIsoJSON(unread.subarray(2, end), { lenHeader: false }));
      unread = unread.subarray(end);
    }
  });
}

// The certificate is not for the first of these addresses.
const cert = fs.readFileSync('certificate.pem');
for (const address of ['127.0.0.2', '127.0.0.1']) {
  tls.createServer({ key: fs.readFileSync('key.pem'), cert, ca: cert, requestCert: true }, serve).listen(Number(process.argv[2]), address);
}
