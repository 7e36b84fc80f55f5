//! The charts that a client's call waits for.

use inkgate_diagram::ChartSource;
use inkgate_protocol::CallId;
use inkgate_session::ChartAnswer;

use super::App;

impl App {
    /// A chart that is to be laid out, once.
    pub(crate) fn take_chart(&self) -> Option<(CallId, ChartSource)> {
        self.shared.session.borrow_mut().take_chart()
    }

    /// Resolves once `call` no longer needs its chart.
    pub(crate) async fn chart_abandoned(&self, call: CallId) {
        self.until(|session| !session.awaits_chart(call)).await;
    }

    /// Lets its call go on.
    pub(crate) fn hear_chart(&self, call: CallId, answer: ChartAnswer) {
        self.shared.session.borrow_mut().hear_chart(call, answer);
        self.pump();
    }
}
