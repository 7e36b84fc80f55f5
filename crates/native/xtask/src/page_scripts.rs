//! The scripts that run in web pages. Every frame of a shared site loads them, so they ship small.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use oxc_allocator::Allocator;
use oxc_ast::ast::{Statement, VariableDeclaration, VariableDeclarationKind};
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_codegen::{Codegen, CodegenOptions};
use oxc_mangler::{MangleOptions, MangleOptionsKeepNames, Mangler};
use oxc_parser::Parser;
use oxc_span::SourceType;

use crate::files::Files;

/// Adds each script in a folder of the extension, without comments, spaces or long local names.
pub(crate) fn add(extension: &Path, folder: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(extension.join(folder))? {
        let entry = entry?;
        let name = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if name.ends_with(".js") {
            let script = shrink(&fs::read_to_string(entry.path())?).context(name.clone())?;
            files.insert(name, script.into_bytes());
        }
    }
    Ok(())
}

fn shrink(source: &str) -> Result<String> {
    let allocator = Allocator::default();
    let mut parsed = Parser::new(&allocator, source, SourceType::cjs()).parse();
    if let Some(error) = parsed.diagnostics.first() {
        bail!("{error}");
    }
    ShortDeclarations.visit_program(&mut parsed.program);
    // A page sees the names of the WebMCP stand-in's classes.
    let keep_names = MangleOptionsKeepNames { class: true, function: false };
    let options = MangleOptions { keep_names, ..MangleOptions::default() };
    let renamed = Mangler::default().with_options(options).build(&parsed.program);
    let printer = Codegen::new().with_options(CodegenOptions::minify());
    Ok(printer.with_scoping(Some(renamed.scoping)).build(&parsed.program).code)
}

/// Writes `const` as `let`, and declarations that follow each other as one.
struct ShortDeclarations;

impl<'a> VisitMut<'a> for ShortDeclarations {
    fn visit_variable_declaration(&mut self, declaration: &mut VariableDeclaration<'a>) {
        if declaration.kind.is_const() {
            declaration.kind = VariableDeclarationKind::Let;
        }
        walk_mut::walk_variable_declaration(self, declaration);
    }

    fn visit_statements(&mut self, statements: &mut oxc_allocator::Vec<'a, Statement<'a>>) {
        walk_mut::walk_statements(self, statements);
        statements.dedup_by(|next, first| match (first, next) {
            (Statement::VariableDeclaration(first), Statement::VariableDeclaration(next))
                if first.kind == next.kind =>
            {
                first.declarations.append(&mut next.declarations);
                true
            }
            _ => false,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_declarations_of_one_kind_that_follow_each_other_are_joined() {
        let script = shrink("const a = 1; let b; f(); const c = 2; var d;").unwrap();
        let words = script.split(|letter: char| !letter.is_alphabetic()).filter(|it| it.len() > 1);
        assert_eq!(Vec::from_iter(words), ["let", "let", "var"], "{script}");
    }
}
