//! Writes invented tournaments in the site's markup.

use super::tournament::{Bout, Tournament, Wrestler};

const DATE: &str = "%B %-d, %Y";

pub fn frame(sidebar: &str, content: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<!-- Invented data, written for sumodata's tests. -->\n\
         <html><head><title>Invented</title></head><body>\n<table class=\"layout\"><tr>\n\
         <td class=\"layoutleft\">\n{sidebar}</td>\n<td class=\"layoutright\">\n{content}</td>\n</tr></table>\n</body></html>\n"
    )
}

pub fn menu(all: &[u32], selected: u32) -> String {
    let option = |&basho: &u32| {
        format!(
            "<option value='{basho}'{}>{basho}</option>",
            if basho == selected { " selected" } else { "" }
        )
    };
    format!("<select class='bashoselect' name='b'>{}</select>\n", all.iter().map(option).collect::<String>())
}

fn day_table(t: &Tournament) -> String {
    let cell = |day| {
        let label = if day == 16 { "Playoffs".into() } else { format!("{day}") };
        format!("<td><a href=\"Results.aspx?b={}&d={day}\">{label}</a></td>", t.basho)
    };
    format!("<table class=\"daytable\"><tr>{}</tr></table>\n", t.listed_days().map(cell).collect::<String>())
}

fn link(wrestler: &Wrestler, label: &str) -> String {
    let Wrestler { rid, ja, heya, short_rank, .. } = wrestler;
    let (day, height, weight) = (rid % 28 + 1, 175 + rid * 7 % 19, 125 + rid * 11 % 53);
    let tooltip =
        format!("{ja}, {heya}, Nowhere, {day:02}.04.2000, 2018.03, , {height} cm {weight} kg, {short_rank}");
    format!("<a title='{tooltip}' href='Rikishi.aspx?r={rid}'>{label}</a>")
}

impl Tournament {
    pub fn listed_days(&self) -> impl Iterator<Item = u32> {
        (1..=self.progress.listed).filter(|&day| self.bouts.iter().any(|bout| bout.day == day))
    }

    pub fn banzuke_page(&self, all: &[u32]) -> String {
        let is_over = self.progress.fought >= 15;
        let mut sidebar = day_table(self) + &menu(all, self.basho);
        if is_over {
            sidebar += "<p><b><u>List of Yusho:</u></b></p>\n";
        }
        sidebar += "<p><font size='1'>\n";
        for wrestler in self.wrestlers.iter().filter(|wrestler| wrestler.rank != wrestler.short_rank) {
            let label = format!("{} {}", wrestler.rank, wrestler.en);
            sidebar += &format!("<br />{} {}\n", self.strip(wrestler.rid), link(wrestler, &label));
        }
        sidebar += "</font></p>\n";

        let name =
            |wrestler: &Wrestler| format!("<td class=\"shikona\">{}</td>", link(wrestler, &wrestler.en));
        let result = |Wrestler { rid, awards, .. }: &Wrestler| {
            let ((wins, losses), awards) = (self.record(*rid), if is_over { awards.as_str() } else { "" });
            format!(
                "<td><a href='Rikishi_basho.aspx?r={rid}&b={}'>{wins}-{losses}{awards}</a></td>",
                self.basho
            )
        };
        let (first, last) = (self.date(1).format(DATE), self.date(15).format(DATE));
        let mut content =
            format!("<h1>{}</h1><h2>Nowhere, Imaginary Hall</h2><h3>{first} - {last}</h3>\n", self.name);
        for group in self.wrestlers.chunk_by(|one, other| one.division == other.division) {
            let (caption, rows): (String, String) = match group[0].division {
                "Mae-zumo" => (
                    "Mae-zumo".into(),
                    group.iter().map(|one| format!("<tr>{}{}</tr>\n", name(one), result(one))).collect(),
                ),
                "Banzuke-gai" => (
                    "Banzuke-gai".into(),
                    group.iter().map(|one| format!("<tr>{}</tr>\n", name(one))).collect(),
                ),
                division => {
                    let row = |pair: &[Wrestler]| {
                        let rank = format!("<td class=\"short_rank\">{}</td>", pair[0].short_rank);
                        format!(
                            "<tr>{}{}{rank}{}{}</tr>\n",
                            result(&pair[0]),
                            name(&pair[0]),
                            name(&pair[1]),
                            result(&pair[1])
                        )
                    };
                    (format!("{division} Banzuke"), group.chunks(2).map(row).collect())
                }
            };
            content += &format!("<table class=\"banzuke\"><caption>{caption}</caption>\n{rows}</table>\n");
        }
        frame(&sidebar, &content)
    }

    pub fn results_page(&self, day: u32, all: &[u32]) -> String {
        let label = if day == 16 { "Yusho Playoffs".into() } else { format!("Day {day}") };
        let mut content =
            format!("<h1>{}, {label}</h1><h2>{}</h2>\n", self.name, self.date(day).format(DATE));
        let bouts: Vec<&Bout> = self.bouts.iter().filter(|bout| bout.day == day).collect();
        for card in bouts.chunk_by(|one, other| one.division == other.division) {
            let heading = format!("<tr><td class=\"tk_kaku\" colspan=\"5\">{}</td></tr>", card[0].division);
            let rows: String = card.iter().map(|bout| self.bout_row(bout)).collect();
            content += &format!("<table class=\"tk_table\">{heading}\n{rows}</table>\n");
        }
        frame(&(day_table(self) + &menu(all, self.basho)), &content)
    }

    fn bout_row(&self, bout: &Bout) -> String {
        let is_fought = self.is_fought(bout);
        let result = |wins: bool| {
            let images = if bout.kimarite == "fusen" { ["fusenpai", "fusensho"] } else { ["kuro", "shiro"] };
            let image = format!("<img src=\"img/hoshi_{}.gif\">", images[usize::from(wins)]);
            format!("<td class=\"tk_kekka\">{}</td>", if is_fought { &image } else { "&nbsp;" })
        };
        let corner = |class: &str, rid: u32| {
            let wrestler = self.wrestler(rid);
            format!(
                "<td class=\"{class}\"><font size=\"1\">{}</font> <center>{}</center></td>",
                wrestler.rank,
                link(wrestler, &wrestler.en)
            )
        };
        let [east, west] = bout.rids;
        let kimarite = format!(
            "<td class=\"tk_kim\"><font size=\"1\"><br /></font>{}<br />\
             <font size=\"1\"><a href='Rikishi_opp.aspx?r={east}&r2={west}'>2-1</a></font></td>",
            if is_fought { &bout.kimarite } else { "&nbsp;" },
        );
        let cells = [
            result(bout.east_wins),
            corner("tk_east", east),
            kimarite,
            corner("tk_west", west),
            result(!bout.east_wins),
        ];
        format!("<tr>{}</tr>\n", cells.concat())
    }
}

pub fn profile_page(Wrestler { rid, en, heya, .. }: &Wrestler) -> String {
    let facts = [
        ("Birth Date", "April 2, 2000 (25 years)"),
        ("Heya", heya),
        ("Shikona", &format!("{en} Taro")),
        ("Hatsu Dohyo", "2018.03"),
    ];
    let rows: String = facts
        .iter()
        .map(|(label, value)| {
            format!("<tr><td class=\"cat\">{label}</td><td class=\"val\">{value}</td></tr>\n")
        })
        .collect();
    let sidebar = format!("<a href='Rikishi_basho.aspx?r={rid}'>All bouts</a>\n");
    frame(&sidebar, &format!("<h2>{en} Taro</h2>\n<table class=\"rikishidata\">\n{rows}</table>\n"))
}
