//! Places that stand within an edit, and not in its path: a link's target, and where a move ends.

use serde_json::Value;

use super::{Gone, Identities};
use crate::{Action, Field};

/// A list whose entries name one another by their places.
#[derive(Debug, Clone, Copy)]
pub struct Links {
    /// The list's name, such as `waypoints`.
    pub list: &'static str,
    /// The name of the fields within its entries that hold a place, such as `to`.
    pub key: &'static str,
}

/// Respells a step into the list that has some address.
type Respell<'a> = &'a dyn Fn(&str, &str) -> Result<String, Gone>;

impl Identities {
    /// The value of `field`, with an id for each link's place.
    pub fn value_with_ids(&self, field: &Field, mut value: Value, links: Option<Links>) -> Value {
        // Only an id can be gone.
        let _ = self.relink(field, &mut value, links, &|list, step| {
            Ok(self.id_step(list, step))
        });
        value
    }

    /// The reverse of [`Self::value_with_ids`].
    pub fn value_with_places(
        &self,
        field: &Field,
        mut value: Value,
        links: Option<Links>,
    ) -> Result<Value, Gone> {
        self.relink(field, &mut value, links, &|list, step| {
            self.place_step(list, step)
        })?;
        Ok(value)
    }

    /// A move of the entry at `field`, with an id for the entry that it goes before.
    pub fn move_with_id(&self, field: &Field, next: &str) -> Action {
        Action::MoveBefore(self.id_step(&self.list_of(field), next))
    }

    /// The reverse of [`Self::move_with_id`].
    pub fn move_with_place(&self, field: &Field, next: &str) -> Result<Action, Gone> {
        Ok(Action::MoveBefore(
            self.place_step(&self.list_of(field), next)?,
        ))
    }

    fn list_of(&self, entry: &Field) -> String {
        let list = entry.split_last().map(|(list, _)| self.address(&list));
        list.unwrap_or_default().into()
    }

    fn relink(
        &self,
        field: &Field,
        value: &mut Value,
        links: Option<Links>,
        respell: Respell<'_>,
    ) -> Result<(), Gone> {
        let steps = field.steps();
        // The links within a whole list are its own affair.
        let (Some(links), [holders @ .., last]) = (links, &steps[..]) else {
            return Ok(());
        };
        let Some(depth) = holders.iter().position(|&step| step == links.list) else {
            return Ok(());
        };
        let list = self.address(&holders[..=depth].join(".").into());
        links.respell(&list.to_string(), last, value, respell)
    }
}

impl Links {
    fn respell(
        self,
        list: &str,
        name: &str,
        value: &mut Value,
        respell: Respell<'_>,
    ) -> Result<(), Gone> {
        let step = match value {
            Value::Array(entries) => {
                return (entries.iter_mut()).try_for_each(|it| self.respell(list, "", it, respell));
            }
            Value::Object(fields) => {
                let mut fields = fields.iter_mut();
                return fields.try_for_each(|(name, it)| self.respell(list, name, it, respell));
            }
            Value::Number(place) if name == self.key => place.to_string(),
            Value::String(id) if name == self.key => id.clone(),
            _ => return Ok(()),
        };
        let respelt = respell(list, &step)?;
        if respelt != step {
            *value = respelt.parse::<u64>().map_or(respelt.into(), Value::from);
        }
        Ok(())
    }
}
