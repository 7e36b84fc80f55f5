//! Which page a mark shows on.

use inkgate_anchor::{PageSummary, PageText, WebPage, without_secrets};
use kurbo::Point;

/// A page whose first text is its heading. An empty text leaves its slot out.
fn page(route: &str, texts: &[&str]) -> WebPage {
    let texts = texts.iter().enumerate().filter(|(_, it)| !it.is_empty());
    let texts = texts.map(|(at, words)| PageText {
        slot: format!("/p{at}"),
        words: (*words).to_owned(),
        is_heading: at == 0,
        at: (0.0, at as f64),
    });
    let (route, has_anchor) = (route.to_owned(), route.ends_with("#usage"));
    PageSummary { route, has_anchor, texts: texts.collect(), ..PageSummary::default() }.into()
}

fn shows(made: &WebPage, now: &WebPage) -> bool {
    let mut anchor = WebPage::background();
    made.stamp(&mut anchor, Point::ZERO, false);
    anchor.hold.and_then(|hold| hold.page).is_some_and(|stamp| now.is(&stamp))
}

#[test]
fn tracking_order_paging_and_anchors_leave_a_page_the_same_whatever_it_says() {
    let made = page("/item?id=1&color=red", &["Teh lamp", "In stock"]);
    for rest in ["&utm_source=a&gclid=b", "#usage", "&sortBy=name&dir=desc", "&page=2&per_page=5"] {
        let now = page(&format!("/item?color=red&id=1{rest}"), &["The lamp", "Sold out"]);
        assert!(shows(&made, &now), "{rest}");
    }
}

#[test]
fn another_value_in_the_query_is_another_page_however_alike() {
    for (made, now) in [
        ("?id=1", "?id=2"),
        ("", "?productId=2"),
        ("?v=abc", "?v=abd"),
        ("?page=about", "?page=contact"),
        ("?page_id=1", "?page_id=2"),
        ("?order=1", "?order=2"),
    ] {
        assert!(!shows(&page(made, &["Shop"]), &page(now, &["Shop"])), "{now}");
    }
}

#[test]
fn where_the_address_cannot_tell_the_text_around_the_mark_does() {
    let made = page("/#inbox/1", &["Mail (2)", "Order 7", "3 min ago", "Thanks"]);
    let cases: [(&str, &[&str], bool); 11] = [
        ("/#sent/2", &["Mail (2)", "Order 8", "3 min ago", "Thanks"], false),
        ("/#sent/2", &["Sent", "Order 7"], false),
        ("/#sent/2", &[], false),
        ("/other", &["Mail (2)", "Lunch"], false),
        ("/#/more", &["Mail (2)", "Order 7", "4 min ago", "Thanks", "Opened"], true),
        ("/#/less", &["Mail (2)", "Order 7"], true),
        ("/#/shifted", &["Mail (2)", "Banner", "Order 7", "", "Thanks"], true),
        ("/?status=open#inbox/1", &["Mail (1)", "Order 8"], true),
        ("/?unheard_of=1#inbox/1", &["Mail (2)", "Order 7"], true),
        ("/?q=cats#inbox/1", &["Results for cats"], false),
        ("/?token=new#inbox/1", &["Mail (2)"], true),
    ];
    for (route, texts, is_shown) in cases {
        assert_eq!(shows(&made, &page(route, texts)), is_shown, "{route} {texts:?}");
    }
}

#[test]
fn an_address_is_passed_on_without_its_secrets() {
    for (address, shown) in [
        ("/a?id=7&access_token=x&utm_source=y&page=2#usage", "/a?id=7&page=2#usage"),
        ("/a?X-Amz-Signature=x&apiKey=y&author=ann", "/a?author=ann"),
        ("/a?invite=8f14e45fceea167a5a36dedd4bea2543", "/a"),
        ("/a#access_token=x&state=y", "/a"),
        ("/a#/users/7?tab=2&code=x", "/a#/users/7?tab=2"),
        ("https://ann:pw@a.test/@ann", "https://a.test/@ann"),
    ] {
        assert_eq!(without_secrets(address), shown);
    }
}
