# A smith, who deals with the SPADE agent in traveller.py. See docs/outsiders.md.
npcs:
  smith:
    kb: smith.clp
    jid: smith
    beliefs: (price (item sword) (coins 12))
nodes:
  town: {brains: [smith], services: [space, directory]}
xmpp: {domain: localhost, port: 5222}
