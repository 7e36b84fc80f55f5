//! Frames on the socket, with NUL between them, from a process that holds no grant. Each goes the
//! way that it does in the host and the background: decoded, cut into pieces, joined and handled.
#![no_main]

use inkgate_access::{Origin, Time};
use inkgate_hub::{Badge, Browser, Effect, Event, Hub, StoredState};
use inkgate_protocol::client::{FromClient, FromHost, LinkId, ToClient, ToHost};
use inkgate_protocol::{Assembler, Frame, Piece, to_json, well_formed};
use libfuzzer_sys::fuzz_target;
use serde_json::Value;

fuzz_target!(|input: &str| {
    let (mut hub, mut now) = (hub(), Time(1));
    let mut unanswered = Vec::new();
    let frames = input.split('\0').map_while(|text| Frame::<FromClient>::decode(text.into()).ok());
    for (index, Frame { message, body }) in (0..).zip(frames) {
        if let FromClient::Call { call, .. } = message {
            unanswered.push(call);
        }
        if serde_json::from_str::<Value>(&body).is_ok() {
            assert_eq!(well_formed(&body), body);
        }
        // Every fourth frame is from a second process.
        let message = FromHost::Message(LinkId(u32::from(index % 4 == 3)), message);
        let sent = Frame { message, body };
        let received = relayed(&sent, 1 + input.len() % 64);
        assert_eq!(received, sent);
        now.0 += 4_000;
        for effect in hub.handle(Event::Host(received), now) {
            match effect {
                Effect::Host(Frame {
                    message: ToHost::Client(_, ToClient::Reply { call }),
                    body,
                }) => {
                    let asked = unanswered.iter().position(|it| *it == call);
                    unanswered.swap_remove(asked.expect("a call has at most one reply"));
                    assert!(serde_json::from_str::<Value>(&body).unwrap()["ok"].is_boolean());
                }
                Effect::Host(Frame {
                    message: ToHost::Client(_, ToClient::Holdings(held)),
                    ..
                }) => {
                    assert!(held.canvases.is_empty() && held.tabs.is_empty());
                }
                Effect::Badge(Badge::Live(_)) => panic!("a frame made a grant"),
                _ => {}
            }
        }
    }
});

fn hub() -> Hub {
    let mut count = 0;
    let browser = Browser {
        name: "Simulated".to_owned(),
        version: "1".to_owned(),
        own_origin: Origin("extension://inkgate".into()),
        parse_url: |_| None,
        random_id: Box::new(move || {
            count += 1;
            format!("id-{count}").into()
        }),
    };
    Hub::new(browser, &StoredState::default(), Time(0))
}

fn relayed(frame: &Frame<FromHost>, piece_bytes: usize) -> Frame<FromHost> {
    let text = frame.encode();
    let mut assembler = Assembler::new(text.len());
    let mut pieces = Piece::split(&text, piece_bytes).map(|piece| to_json(&piece));
    let joined =
        pieces.find_map(|json| assembler.push(serde_json::from_str(&json).unwrap()).unwrap());
    Frame::decode(joined.unwrap()).unwrap()
}
